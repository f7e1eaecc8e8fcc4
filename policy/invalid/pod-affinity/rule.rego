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

import data.lib.fields
import data.lib.podspec
import data.lib.selectors
import data.lib.workloads

findings contains finding if {
	some keys in _terms
	not _is_plain(object.get(workloads.pod.spec, keys, {}))

	term := podspec.part(podspec.pod, keys)
	some finding in (podspec.check(term, _term) | _label_keys(term))
}

findings contains finding if {
	some side in ["podAffinity", "podAntiAffinity"]
	some position, entry in workloads.pod.spec.affinity[side].preferredDuringSchedulingIgnoredDuringExecution
	not _is_weighted(entry)

	keys := ["affinity", side, "preferredDuringSchedulingIgnoredDuringExecution", position]
	some finding in podspec.check(podspec.part(podspec.pod, keys), _weighted)
}

_terms contains ["affinity", side, "requiredDuringSchedulingIgnoredDuringExecution", position] if {
	some side in ["podAffinity", "podAntiAffinity"]
	some position, _ in workloads.pod.spec.affinity[side].requiredDuringSchedulingIgnoredDuringExecution
}

_terms contains ["affinity", side, "preferredDuringSchedulingIgnoredDuringExecution", position, "podAffinityTerm"] if {
	some side in ["podAffinity", "podAntiAffinity"]
	some position, _ in workloads.pod.spec.affinity[side].preferredDuringSchedulingIgnoredDuringExecution
}

# The usual term, which needs no walk through the table.
_is_plain(term) if {
	count(term) == 2
	count(term.labelSelector) == 1
	term.topologyKey in {"kubernetes.io/hostname", "topology.kubernetes.io/zone"}
	count(fields.labels(term.labelSelector.matchLabels, ["matchLabels"])) == 0
}

_is_weighted(entry) if {
	entry.podAffinityTerm
	entry.weight >= 1
	entry.weight <= 100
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
