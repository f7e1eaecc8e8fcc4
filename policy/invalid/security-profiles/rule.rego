# METADATA
# title: Seccomp or AppArmor profile is invalid
# description: A profile has a known type, and names a file exactly when that type is Localhost.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [seccompProfile, appArmorProfile]
#   remedy: Set `type` to RuntimeDefault or Unconfined, or to Localhost together with `localhostProfile`.
package policy.security_profiles

import data.lib.podspec
import data.lib.versions

findings contains finding if {
	some place in podspec.pod_and_containers
	some field, local in _local
	profile := podspec.part(versions.kept(podspec.part(place, ["securityContext"])), [field])
	some shape in [_profile, {"cases": {"type": {"Localhost": local}}}]
	some finding in podspec.check(profile, shape)
}

_profile := {
	"required": ["type"],
	"fields": {"type": {"enum": ["RuntimeDefault", "Unconfined", "Localhost"]}},
	"cases": {"type": {"RuntimeDefault": _built_in, "Unconfined": _built_in}},
}

_built_in := {"forbidden": ["localhostProfile"], "fields": {"localhostProfile": {"pointer": true}}}

_local := {
	"appArmorProfile": {
		"required": ["localhostProfile"],
		"fields": {"localhostProfile": {"max_length": 4095, "avoid": [`^\s|\s$`, "must have no space around it"]}},
	},
	"seccompProfile": {
		"required": ["localhostProfile"],
		"fields": {"localhostProfile": object.union(podspec.inner_path, {"pointer": true})},
	},
}
