# METADATA
# title: CronJob's time zone does not exist
# description: A time zone is a name from the IANA database, spelt exactly.
# custom:
#   severity: error
#   kinds: [CronJob]
#   when: [timeZone]
#   remedy: Use a name such as `Europe/Berlin` or `Etc/UTC`, or remove `timeZone`.
package policy.cron_time_zone

import data.lib.fields

findings contains fields.bad_value(["spec", "timeZone"], zone, `must be an IANA time zone, such as "Europe/Berlin"`) if {
	zone := input.object.spec.timeZone
	not _known(zone)
}

_known(zone) if {
	not lower(zone) in {"", "local"}
	is_array(time.clock([0, zone]))
}
