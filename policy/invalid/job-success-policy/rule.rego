# METADATA
# title: Job's successPolicy is invalid
# description: Each rule names indexes that the Job has, or a count that it can reach.
# custom:
#   severity: error
#   kinds: [CronJob, Job]
#   when: [successPolicy]
#   remedy: Correct the rule. Indexes run from 0 to one less than `completions`.
package policy.job_success_policy

import data.lib.fields
import data.lib.workloads

_path := array.concat(workloads.job.path, ["successPolicy"])

_policy := workloads.job.spec.successPolicy if workloads.job.spec.completionMode == "Indexed"

findings contains finding if some finding in fields.check(_policy, _path, _shape)

findings contains fields.bad_value(array.concat(_path, ["rules", position, "succeededIndexes"]), text, problem) if {
	some position, rule in _policy.rules
	text := rule.succeededIndexes
	problem := _problem(text)
}

findings contains fields.bad_value(array.concat(_path, ["rules", position, "succeededCount"]), wanted, words) if {
	some position, rule in _policy.rules
	wanted := rule.succeededCount
	wanted > _indexes(rule)
	words := sprintf("must not be above %d, the number of indexes that count", [_indexes(rule)])
}

_problem(text) := `must be indexes and ranges, such as "1,3-5"` if {
	not regex.match(`^(\+?\d+(-\+?\d+)?(,\+?\d+(-\+?\d+)?)*)?$`, text)
} else := "must be in rising order, with no index twice" if {
	_numbers(text) != sort({number | some number in _numbers(text)})
} else := sprintf("must stay below completions, which is %d", [workloads.job_completions]) if {
	max(_numbers(text)) >= workloads.job_completions
}

_numbers(text) := [to_number(match[1]) | some match in regex.find_all_string_submatch_n(`0*(\d+)`, text, -1)]

_indexes(rule) := workloads.job_completions if not rule.succeededIndexes

_indexes(rule) := sum(sizes) if {
	text := rule.succeededIndexes
	not _problem(text)
	sizes := [size |
		some part in split(text, ",")
		size := (max(_numbers(part)) - min(_numbers(part))) + 1
	]
}

_shape := {
	"required": ["rules"],
	"fields": {"rules": {"max_items": 20, "items": {
		"at_least_one": ["succeededIndexes", "succeededCount"],
		"fields": {"succeededIndexes": {"pointer": true, "max_length": 65536}, "succeededCount": {"pointer": true, "min": 0}},
	}}},
}
