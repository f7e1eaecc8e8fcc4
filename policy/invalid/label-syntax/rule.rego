# METADATA
# title: Label key or value is malformed
# description: Labels are short and use few characters, on an object and on the templates inside it alike.
# custom:
#   severity: error
#   kinds: [Any]
#   when: [labels]
#   remedy: Correct the label. Free text, such as a URL or an e-mail address, belongs in an annotation.
package policy.label_syntax

import data.lib.fields
import data.lib.workloads

findings contains finding if {
	some finding in fields.labels(input.object.metadata.labels, ["metadata", "labels"])

	# The server overwrites this label of a Namespace.
	[input.object.kind, finding.path[2]] != ["Namespace", "kubernetes.io/metadata.name"]
}

findings contains object.union(finding, template.verdict) if {
	some template in workloads.templates
	some finding in fields.labels(template.metadata.labels, array.concat(template.path, ["labels"]))
}
