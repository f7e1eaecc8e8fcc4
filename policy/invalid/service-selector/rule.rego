# METADATA
# title: Service's selector is malformed
# description: A Service's selector is a map of labels, and follows their rules.
# custom:
#   severity: error
#   kinds: [Service]
#   when: [selector]
#   remedy: Correct the label, here and on the pods.
package policy.service_selector

import data.lib.fields

findings contains finding if some finding in fields.labels(input.object.spec.selector, ["spec", "selector"])
