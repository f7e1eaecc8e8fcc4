# METADATA
# title: Pod affinity or anti-affinity is invalid
# description: >-
#   Each term needs a topology key and well-formed selectors, and a preferred one needs a weight from 1 to 100.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [podAffinity, podAntiAffinity]
#   remedy: Set `topologyKey`, such as kubernetes.io/hostname, and correct the field.
package policy.pod_affinity

import data.lib.podspec
import data.lib.selectors
import data.lib.versions
import data.lib.workloads

findings contains finding if {
	some side, lists in workloads.pod.spec.affinity
	side in {"podAffinity", "podAntiAffinity"}
	some list, entries in lists
	some position, _ in entries
	some finding in _faults(list, podspec.part(podspec.pod, ["affinity", side, list, position]))
}

_faults("requiredDuringSchedulingIgnoredDuringExecution", entry) := _term_faults(entry)

_faults("preferredDuringSchedulingIgnoredDuringExecution", entry) := podspec.check(entry, _weighted) | {finding |
	some finding in _term_faults(podspec.part(entry, ["podAffinityTerm"]))
}

_term_faults(term) := podspec.check(term, _term) | _label_keys(term)

_label_keys(term) := podspec.label_keys(term) if {
	versions.has("mismatchLabelKeys")
} else := set()

_weighted := {"required": ["weight", "podAffinityTerm"], "fields": {"weight": {"min": 1, "max": 100, "pointer": true}}}

_term := {
	"required": ["topologyKey"],
	"fields": {
		"labelSelector": selectors.shape,
		"namespaceSelector": selectors.shape,
		"namespaces": {"items": {"format": "dns_label"}},
		"topologyKey": {"format": "qualified_name"},
	},
}
