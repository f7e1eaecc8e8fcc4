# METADATA
# title: envFrom entry is invalid
# description: >-
#   Each entry of `envFrom` names exactly one ConfigMap or Secret, and its prefix must suit a variable name.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [envFrom]
#   remedy: Write one entry for each `configMapRef` or `secretRef`, with its `name`.
package policy.env_from

import data.lib.names
import data.lib.podspec
import data.lib.workloads

findings contains finding if {
	some container in workloads.containers
	some position, _ in container.spec.envFrom
	some finding in podspec.check(podspec.part(container, ["envFrom", position]), _source)
}

_source := {
	"exactly_one": ["configMapRef", "secretRef"],
	"fields": {"configMapRef": _reference, "secretRef": _reference, "prefix": podspec.env_name},
}

# The server takes the name for a prefix: it overlooks a final hyphen, and the character before it.
_reference := {"required": ["name"], "fields": {"name": {"max_length": 253, "match": [
	`^([a-z0-9]([-a-z0-9]*[a-z0-9])?\.)*([a-z0-9]([-a-z0-9]*[a-z0-9])?|([a-z0-9][-a-z0-9]*)?.-)$`,
	sprintf("must be %s", [names.formats.dns_subdomain.words]),
]}}}
