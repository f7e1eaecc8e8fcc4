# METADATA
# title: Change that a Pod cannot take
# description: >-
#   In a Pod that exists, the API server lets images change, tolerations be added, scheduling gates be removed and the deadline
#   be shortened. A Pod that is still gated may also be narrowed to fewer nodes. Any other change to its spec is refused.
# custom:
#   severity: error
#   kinds: [Pod]
#   remedy: Give the Pod a new name, or run it from a Deployment, which replaces its pods.
package policy.pod_update

import data.lib.updates

_old := updates.before.spec

_new := updates.after.spec

findings contains updates.refusal(paths, "little but the images of a Pod can be changed") if {
	paths := [path | some path in updates.changes(["spec"]); not _allowed(path)]
}

findings contains updates.refusal([path], "this annotation of a Pod cannot be changed") if {
	some path in updates.changes(["metadata", "annotations"])
	regex.match(`^(container\.apparmor\.security\.beta\.kubernetes\.io/|kubernetes\.io/config\.mirror$)`, path[2])
}

_allowed(path) if {
	path[1] in {"containers", "initContainers"}
	path[3] == "image"
}

_allowed(["spec", "activeDeadlineSeconds"]) if _new.activeDeadlineSeconds <= object.get(_old, "activeDeadlineSeconds", 2147483647)

_allowed(path) if {
	path[1] == "tolerations"
	count((_tolerations(_old) - _tolerations(_new)) - _added_tolerations) == 0
}

_allowed(path) if {
	path[1] == "schedulingGates"
	count({gate | some gate in _new.schedulingGates} - {gate | some gate in _old.schedulingGates}) == 0
}

_allowed(["spec", "terminationGracePeriodSeconds"]) if {
	_old.terminationGracePeriodSeconds < 0
	_new.terminationGracePeriodSeconds == 1
}

# Admission has filled these in, and they may be written out or left out.
_allowed(["spec", field]) if {
	some usual in _filled_by_admission[field]
	object.get(_old, field, usual) == usual
	object.get(_new, field, usual) == usual
}

# The values come from the PriorityClass.
_allowed(["spec", field]) if {
	field in {"priority", "preemptionPolicy"}
	_old.priorityClassName
	not field in object.keys(_old)
}

_allowed(["spec", "nodeSelector", key]) if {
	_old.schedulingGates
	not _old.nodeSelector[key]
}

_allowed(path) if {
	_old.schedulingGates
	updates.within(path, ["spec", "affinity", "nodeAffinity"])
	_only_narrows(_required_terms(_old), _required_terms(_new))
}

_tolerations(spec) := {object.remove(toleration, ["tolerationSeconds"]) | some toleration in spec.tolerations}

_added_tolerations contains {"key": key, "operator": "Exists", "effect": "NoExecute"} if {
	some key in ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"]
}

_filled_by_admission := {
	"preemptionPolicy": ["PreemptLowerPriority"],
	"priority": [0],
	"serviceAccount": ["default"],
	"serviceAccountName": ["default"],
}

_required_terms(spec) := object.get(
	spec,
	["affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms"], [],
)

_only_narrows([], _)

_only_narrows(old_terms, terms) if {
	count(old_terms) == count(terms)
	every position, old in old_terms {
		_extends(old, terms[position])
	}
}

_extends(old, term) if old == term

_extends(old, term) if {
	old != {}
	every field, requirements in old {
		array.slice(term[field], 0, count(requirements)) == requirements
	}
}
