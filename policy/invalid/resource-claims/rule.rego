# METADATA
# title: Resource claim is invalid or not declared
# description: >-
#   Each of a pod's `resourceClaims` has its own name and exactly one source, and a container may use each of
#   them once.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [resourceClaims, claims]
#   remedy: Declare the claim under the pod's `resourceClaims`, and refer to it by that name.
package policy.resource_claims

import data.lib.podspec
import data.lib.versions
import data.lib.workloads

findings contains finding if {
	versions.has("resourceClaims")
	some finding in podspec.check(podspec.part(podspec.pod, ["resourceClaims"]), _declarations)
}

findings contains finding if {
	some uses in _uses
	some finding in podspec.check(uses, {"items": {"required": ["name"], "fields": {"request": {"format": "dns_label"}}}})
}

findings contains podspec.bad_value(uses, [position, "name"], "is not among the pod's resourceClaims") if {
	declared := {claim.name | some claim in workloads.pod.spec.resourceClaims} | {""}
	some uses in _uses
	some position, claim in uses.spec
	not claim.name in declared
}

# An entry without a request takes the whole claim.
findings contains podspec.bad_value(uses, [position, "name"], "is already used by an earlier entry") if {
	some uses in _uses
	some position, claim in uses.spec
	some earlier in array.slice(uses.spec, 0, position)
	earlier.name == claim.name
	count({object.get(earlier, "request", ""), object.get(claim, "request", "")} - {""}) < 2
}

_uses contains podspec.part(container, ["resources", "claims"]) if {
	versions.has("resourceClaims")
	some container in workloads.containers
}

_declarations := {"unique": "name", "items": {
	"required": ["name"],
	"exactly_one": ["resourceClaimName", "resourceClaimTemplateName"],
	"fields": {
		"name": {"format": "dns_label"},
		"resourceClaimName": {"format": "dns_subdomain", "pointer": true},
		"resourceClaimTemplateName": {"format": "dns_subdomain", "pointer": true},
	},
}}
