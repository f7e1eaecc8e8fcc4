# METADATA
# title: Job sets a selector or labels that the server writes itself
# description: >-
#   The server gives each Job a selector and pod labels of its own. A manifest exported from a cluster still has
#   the old ones.
# custom:
#   severity: error
#   kinds: [CronJob, Job]
#   remedy: >-
#     Remove the selector and the `controller-uid` and `job-name` labels. A Job that needs its own selector sets
#     `manualSelector`.
package policy.job_selector

import data.lib.fields
import data.lib.selectors

findings contains fields.fault(["spec", "jobTemplate", "spec", key], "must not be set in a CronJob") if {
	some key in ["selector", "manualSelector"]
	input.object.spec.jobTemplate.spec[key]
}

findings contains fields.fault(["spec", "selector"], "must be left to the server, unless manualSelector is true") if {
	selector := input.object.spec.selector
	not _selects_own_pods(selector)
	_generated
}

findings contains fields.bad_value(path, value, "differs from the value that the server gives this label") if {
	some key, value in input.object.spec.template.metadata.labels
	value != _generated[key]
	not input.object.spec.selector.matchLabels[key] == value
	path := ["spec", "template", "metadata", "labels", key]
}

_generated := {
	"batch.kubernetes.io/controller-uid": "(new uid)",
	"batch.kubernetes.io/job-name": name,
	"controller-uid": "(new uid)",
	"job-name": name,
} if {
	input.object.kind == "Job"
	not input.object.spec.manualSelector
	name := object.get(input.object, ["metadata", "name"], "(new name)")
}

_selects_own_pods(selector) if {
	count(fields.check(selector, [], selectors.shape)) == 0
	selectors.matches(selector, _generated)

	written := object.get(input.object, ["spec", "template", "metadata", "labels"], {})
	selectors.matches(selector, object.union(written, _generated))
}
