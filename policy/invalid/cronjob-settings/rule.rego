# METADATA
# title: CronJob setting is out of range
# description: A CronJob's limits cannot be negative, and its concurrencyPolicy takes one of three values.
# custom:
#   severity: error
#   kinds: [CronJob]
#   remedy: Set a value that the field allows.
package policy.cronjob_settings

import data.lib.fields

findings contains finding if some finding in fields.check(input.object.spec, ["spec"], _shape)

_shape := {"fields": {
	"concurrencyPolicy": {"enum": ["Allow", "Forbid", "Replace"]},
	"failedJobsHistoryLimit": {"min": 0},
	"startingDeadlineSeconds": {"min": 0},
	"successfulJobsHistoryLimit": {"min": 0},
}}
