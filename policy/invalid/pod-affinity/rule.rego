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
import data.lib.workloads

findings contains finding if {
	some side, lists in workloads.pod.spec.affinity
	side in {"podAffinity", "podAntiAffinity"}
	some list, entries in lists
	some position, entry in entries
	not _is_plain(list, entry)
	some finding in _faults(list, podspec.part(podspec.pod, ["affinity", side, list, position]))
}

_faults("requiredDuringSchedulingIgnoredDuringExecution", entry) := _term_faults(entry)

_faults("preferredDuringSchedulingIgnoredDuringExecution", entry) := podspec.check(entry, _weighted) | {finding |
	some finding in _term_faults(podspec.part(entry, ["podAffinityTerm"]))
}

_term_faults(term) := podspec.check(term, _term) | _label_keys(term)

# The usual entries, which need no walk through the table.
_is_plain("requiredDuringSchedulingIgnoredDuringExecution", entry) if _is_plain_term(entry)

_is_plain("preferredDuringSchedulingIgnoredDuringExecution", entry) if {
	entry.weight >= 1
	entry.weight <= 100
	_is_plain_term(entry.podAffinityTerm)
}

_is_plain_term(term) if {
	count(term) == 2
	term.topologyKey in {"kubernetes.io/hostname", "topology.kubernetes.io/zone"}
	selectors.is_usual(term.labelSelector)
}

_label_keys(term) := podspec.label_keys(term) if {
	podspec.supports("label keys in pod affinity")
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
