# METADATA
# title: Job setting is out of range or contradicts another
# description: A Job's counts and durations cannot be negative, and several settings work only in an indexed Job.
# custom:
#   severity: error
#   kinds: [CronJob, Job]
#   remedy: Set a value that the field allows, or remove the field.
package policy.job_settings

import data.lib.fields
import data.lib.workloads

_spec := workloads.job.spec

findings contains finding if some finding in fields.check(_spec, workloads.job.path, _shape)

findings contains _fault(key, `needs completionMode "Indexed"`) if {
	object.get(_spec, "completionMode", "NonIndexed") == "NonIndexed"
	some key, _ in object.filter(_spec, ["backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"])
}

findings contains _fault("podReplacementPolicy", `must be "Failed" when the Job has a podFailurePolicy`) if {
	_spec.podReplacementPolicy == "TerminatingOrFailed"
	_spec.podFailurePolicy
}

findings contains finding if {
	_spec.completionMode == "Indexed"
	some finding in _indexed
}

_indexed contains _fault("completions", `is required when completionMode is "Indexed"`) if {
	not workloads.job_completions
}

_indexed contains _fault("backoffLimitPerIndex", "is required when maxFailedIndexes is set") if {
	_spec.maxFailedIndexes
	not _spec.backoffLimitPerIndex
}

_indexed contains _fault("maxFailedIndexes", "is required with backoffLimitPerIndex above 100000 completions") if {
	_large
	not _spec.maxFailedIndexes
}

_indexed contains _fault(key, sprintf("%d must be %d or less in this indexed Job", [value, most])) if {
	some key, most in _limits
	value := _spec[key]
	value > most
}

_limits := {"parallelism": _ceiling, "maxFailedIndexes": min([_ceiling, workloads.job_completions])}

default _ceiling := 100000

_ceiling := 10000 if {
	_large
}

_large if {
	_spec.completions > 100000
	_spec.backoffLimitPerIndex
}

_fault(key, words) := fields.fault(array.concat(workloads.job.path, [key]), words)

_shape := {"fields": {
	"activeDeadlineSeconds": {"min": 0},
	"backoffLimit": {"min": 0},
	"backoffLimitPerIndex": {"min": 0},
	"completionMode": {"pointer": true, "enum": ["NonIndexed", "Indexed"]},
	"completions": {"min": 0},
	"managedBy": {"pointer": true, "format": "domain_path", "max_length": 63},
	"maxFailedIndexes": {"min": 0},
	"parallelism": {"min": 0},
	"podReplacementPolicy": {"pointer": true, "enum": ["TerminatingOrFailed", "Failed"]},
	"ttlSecondsAfterFinished": {"min": 0},
}}
