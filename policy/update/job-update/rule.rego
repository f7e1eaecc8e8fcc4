# METADATA
# title: Change that a Job cannot take
# description: >-
#   The API server refuses a change to a Job's pod template, even to its image, and to most of what decides when it is done.
#   While a Job is suspended, where its pods run can still be changed.
# custom:
#   severity: error
#   kinds: [Job]
#   remedy: Give the Job a new name, such as one with its version in it.
package policy.job_update

import data.lib.updates
import data.lib.versions

findings contains updates.refusal(paths, sprintf("spec.%s cannot be changed once the Job exists", [field])) if {
	some field in [
		"backoffLimitPerIndex", "completionMode", "completions", "managedBy", "podFailurePolicy",
		"scheduling", "selector", "successPolicy", "template",
	]
	paths := [path | some path in updates.changes(["spec", field]); not _allowed(path)]
}

# Applying it removes the whole map, with the labels that the server has added.
findings contains {"msg": "the labels of a Job's template cannot all be removed", "path": ["spec", "template", "metadata"]} if {
	updates.before.spec.suspend
	count(input.oldObject.spec.template.metadata.labels) > 0
	not input.object.spec.template.metadata.labels
}

# An Indexed Job can be scaled, with both numbers in step.
_allowed(["spec", "completions"]) if {
	updates.after.spec.completionMode == "Indexed"
	updates.after.spec.completions == updates.after.spec.parallelism
}

_allowed(["spec", "scheduling", "schedulingPolicy", "gang", "minCount"]) if updates.before.spec.scheduling.schedulingPolicy.gang

_allowed(["spec", "template", "spec", "affinity"]) if updates.before.spec.suspend

_allowed(path) if {
	updates.before.spec.suspend
	some free in [
		["metadata", "annotations"], ["metadata", "labels"], ["spec", "affinity", "nodeAffinity"],
		["spec", "nodeSelector"], ["spec", "schedulingGates"], ["spec", "tolerations"],
	]
	updates.within(path, array.concat(["spec", "template"], free))
}

_allowed(path) if {
	updates.before.spec.suspend
	versions.has("suspended Job resources change")
	path[3] in {"containers", "initContainers"}
	path[5] == "resources"
}
