# METADATA
# title: StatefulSet setting is invalid
# description: A StatefulSet's policies take fixed values, and its serviceName becomes part of its pods' DNS names.
# custom:
#   severity: error
#   kinds: [StatefulSet]
#   remedy: Set a value that the field allows.
package policy.statefulset_settings

import data.lib.fields
import data.lib.names

findings contains finding if some finding in fields.check(input.object.spec, ["spec"], _shape)

# Before 1.33 only the pods are refused.
findings contains fields.error_since("StatefulSet serviceName checked", finding) if {
	name := input.object.spec.serviceName
	name != ""
	finding := fields.bad_value(["spec", "serviceName"], name, names.problem("dns_label", name))
}

_shape := {"fields": {
	"ordinals": {"fields": {"start": {"min": 0}}},
	"persistentVolumeClaimRetentionPolicy": {"fields": {
		"whenDeleted": {"enum": ["Retain", "Delete"]},
		"whenScaled": {"enum": ["Retain", "Delete"]},
	}},
	"podManagementPolicy": {"enum": ["OrderedReady", "Parallel"]},
}}
