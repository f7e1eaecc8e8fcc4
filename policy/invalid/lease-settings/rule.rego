# METADATA
# title: Lease setting is out of range
# description: A Lease lasts for a second or more, and cannot have changed hands a negative number of times.
# custom:
#   severity: error
#   kinds: [Lease]
#   when: [leaseDurationSeconds, leaseTransitions]
#   remedy: Set a value in the range, or leave the field to the Lease's holder.
package policy.lease_settings

import data.lib.fields

findings contains finding if {
	some finding in fields.check(input.object.spec, ["spec"], {"fields": {
		"leaseDurationSeconds": {"pointer": true, "min": 1},
		"leaseTransitions": {"min": 0},
	}})
}
