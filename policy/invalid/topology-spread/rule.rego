# METADATA
# title: Topology spread constraint is invalid
# description: >-
#   A constraint needs a positive `maxSkew`, a topology key and `whenUnsatisfiable`, and no other constraint may
#   have the same two.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [topologySpreadConstraints]
#   remedy: Complete the constraint, or merge it with the one that it repeats.
package policy.topology_spread

import data.lib.fields
import data.lib.podspec
import data.lib.selectors
import data.lib.versions
import data.lib.workloads

findings contains finding if {
	some constraint in _constraints
	some finding in (podspec.check(constraint, _constraint) | _label_keys(constraint))
}

findings contains podspec.bad_value(constraint, ["topologyKey"], words) if {
	words := "already has a constraint with the same whenUnsatisfiable"
	keys := [object.filter(constraint.spec, ["topologyKey", "whenUnsatisfiable"]) | some constraint in _constraints]
	some position in fields.repeats(keys)
	constraint := _constraints[position]
	constraint.spec.topologyKey
}

_constraints := [podspec.part(podspec.pod, ["topologySpreadConstraints", position]) |
	some position, _ in workloads.pod.spec.topologySpreadConstraints
]

_label_keys(constraint) := podspec.label_keys(constraint) if {
	versions.has("label keys merged into spread selectors")
} else := podspec.label_keys(constraint) if {
	not constraint.spec.labelSelector
} else := {podspec.bad_value(constraint, ["matchLabelKeys", position], "is in labelSelector too") |
	some position, key in constraint.spec.matchLabelKeys
	podspec.selector_mentions(constraint, key) > 0
} | podspec.check(constraint, {"fields": {"matchLabelKeys": {"items": {"format": "qualified_name"}}}})

_constraint := {
	"required": ["maxSkew", "topologyKey", "whenUnsatisfiable"],
	"fields": {
		"labelSelector": selectors.shape,
		"maxSkew": {"min": 1, "pointer": true},
		"minDomains": {"min": 1, "pointer": true},
		"nodeAffinityPolicy": {"enum": ["Honor", "Ignore"], "pointer": true},
		"nodeTaintsPolicy": {"enum": ["Honor", "Ignore"], "pointer": true},
		"whenUnsatisfiable": {"enum": ["DoNotSchedule", "ScheduleAnyway"]},
	},
	"cases": {"whenUnsatisfiable": {"ScheduleAnyway": {"forbidden": ["minDomains"]}}},
}
