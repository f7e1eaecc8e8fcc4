# METADATA
# title: CronJob has no starting deadline
# description: A run that was missed, while the CronJob was suspended for instance, starts however late it is.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Set `startingDeadlineSeconds` to the longest delay after which a run is still useful.
#   kinds: [CronJob]
package policy.cronjob_without_deadline

findings contains {"msg": "startingDeadlineSeconds is not set", "path": ["spec", "startingDeadlineSeconds"]} if {
	not input.object.spec.startingDeadlineSeconds
}
