# METADATA
# title: CSIDriver is invalid
# description: >-
#   A driver's policies and modes come from fixed lists. It may ask for one token per audience, which lasts at least
#   ten minutes.
# custom:
#   severity: error
#   kinds: [CSIDriver]
#   remedy: Correct the field. `runner explain CSIDriver.spec` describes the choices.
package policy.csi_driver

import data.lib.fields
import data.lib.versions

_spec := input.object.spec

findings contains finding if some finding in fields.check(_spec, ["spec"], _shape)

findings contains fields.fault(["spec", "tokenRequests", position, "audience"], "repeats an earlier one") if {
	some position in fields.repeats([object.get(request, "audience", "") | some request in _spec.tokenRequests])
}

# Earlier servers drop these two fields.
findings contains fields.bad_value(["spec", "nodeAllocatableUpdatePeriodSeconds"], seconds, "must be 10 or more") if {
	versions.has("nodeAllocatableUpdatePeriodSeconds")
	seconds := _spec.nodeAllocatableUpdatePeriodSeconds
	seconds < 10
}

findings contains fields.fault(["spec", "serviceAccountTokenInSecrets"], "must not be set without tokenRequests") if {
	versions.has("serviceAccountTokenInSecrets")
	_spec.serviceAccountTokenInSecrets
	not fields.is_set(_spec, "tokenRequests")
}

_shape := {"fields": {
	"fsGroupPolicy": {"enum": ["ReadWriteOnceWithFSType", "File", "None"], "pointer": true},
	"tokenRequests": {"items": {"fields": {"expirationSeconds": {"min": 600, "max": 4294967296, "pointer": true}}}},
	"volumeLifecycleModes": {"items": {"enum": ["Persistent", "Ephemeral"]}},
}}
