# METADATA
# title: Job's podFailurePolicy is invalid
# description: Each rule has an action, and matches either exit codes, listed in rising order, or pod conditions.
# custom:
#   severity: error
#   kinds: [CronJob, Job]
#   when: [podFailurePolicy]
#   remedy: Correct the rule.
package policy.job_failure_policy

import data.lib.fields
import data.lib.versions
import data.lib.workloads

_path := array.concat(workloads.job.path, ["podFailurePolicy", "rules"])

_rules := workloads.job.spec.podFailurePolicy.rules

findings contains finding if some finding in fields.check(_rules, _path, _shape)

findings contains fields.fault(array.concat(_path, [position, "action"]), `"FailIndex" needs backoffLimitPerIndex`) if {
	some position, rule in _rules
	rule.action == "FailIndex"
	not workloads.job.spec.backoffLimitPerIndex
}

findings contains _exit_fault(position, "containerName", name, "is not a container of the pod template") if {
	some position, rule in _rules
	name := rule.onExitCodes.containerName
	not name in {container.name | some container in workloads.containers}
}

findings contains _exit_fault(position, "values", values, "must be in rising order") if {
	some position, rule in _rules
	values := rule.onExitCodes.values
	values != sort(values)
}

findings contains _exit_fault(position, "values", values, `must not hold 0 with the operator "In"`) if {
	some position, rule in _rules
	rule.onExitCodes.operator == "In"
	values := rule.onExitCodes.values
	0 in values
}

# Before 1.34 a condition's status has a default in a Job, but none in a CronJob.
findings contains fields.fault(array.concat(_path, [position, "onPodConditions", index, "status"]), "is required") if {
	not versions.has("condition status defaulted in CronJobs")
	input.object.kind == "CronJob"
	some position, rule in _rules
	some index, condition in rule.onPodConditions
	not fields.is_set(condition, "status")
}

_exit_fault(position, key, value, words) := fields.bad_value(array.concat(_path, [position, "onExitCodes", key]), value, words)

_shape := {"max_items": 20, "items": {
	"required": ["action"],
	"exactly_one": ["onExitCodes", "onPodConditions"],
	"fields": {
		"action": {"enum": ["FailJob", "FailIndex", "Ignore", "Count"]},
		"onExitCodes": {
			"required": ["operator", "values"],
			"fields": {"operator": {"enum": ["In", "NotIn"]}, "values": {"max_items": 255, "unique": true}},
		},
		"onPodConditions": {"max_items": 20, "items": {
			"required": ["type"],
			"fields": {"type": {"format": "qualified_name"}, "status": {"enum": ["True", "False", "Unknown"]}},
		}},
	},
}}
