# METADATA
# description: |
#   Look-up tables over data.inventory, read through lib.inventory and lib.relations.
#
#   Each rule yields one value for a whole namespace, and groups with object.union_n:
#   OPA takes quadratic time over a partial rule that has many results.
package lib.index

import data.lib.workloads

# The pods that a namespace's objects make, as a table.
pods[namespace] := _table(object.union_n([
	_template_pods(namespace),
	_rollout_pods(namespace),
	_operated_pods(namespace),
	_primary_pods(namespace),
])) if {
	some namespace, _ in data.inventory.namespace
}

# A namespace's Services, as a table.
services[namespace] := _table(members) if {
	some namespace, by_version in data.inventory.namespace
	members := {name: {"ref": ref, "labels": object.get(service, ["metadata", "labels"], {})} |
		some name, service in by_version.v1.Service
		ref := {"apiVersion": "v1", "kind": "Service", "namespace": namespace, "name": name}
	}
}

# A table has members[id], each {"ref", "labels"}, and the ids by label: by_label[key][value][id].
# No label has the key "", so that key lists the members by name.
_table(members) := {"members": members, "by_label": by_label} if {
	by_label := object.union_n(array.concat(
		[{key: {value: {id: true}}} | value := members[id].labels[key]],
		[{"": {member[role].name: {id: true}}} | some id, member in members; some role in ["ref", "controller"]],
	))
}

_template_pods(namespace) := {concat("/", [kind, name, api_version]): {"ref": ref, "labels": labels} |
	some api_version, by_kind in data.inventory.namespace[namespace]
	some kind, by_name in object.filter(by_kind, workloads.kinds)

	# Nothing runs a PodTemplate, unless a Rollout borrows it.
	kind != "PodTemplate"
	path := array.concat(workloads.kinds[kind][workloads.group_of(api_version)], ["metadata", "labels"])
	some name, resource in by_name
	labels := object.get(resource, path, {})
	ref := {"apiVersion": api_version, "kind": kind, "namespace": namespace, "name": name}
}

# The first entry of a Rollout has the id that _template_pods gives it, and adds the labels it borrows.
_rollout_pods(namespace) := {id: {"ref": ref, "labels": object.union(labels, role)} |
	some name, rollout in data.inventory.namespace[namespace]["argoproj.io/v1alpha1"].Rollout
	ref := {"apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout", "namespace": namespace, "name": name}
	labels := object.union(
		object.get(rollout, ["spec", "template", "metadata", "labels"], {}),
		_borrowed_labels(namespace, object.get(rollout, ["spec", "workloadRef"], {})),
	)
	roles := sort(workloads.rollout_roles(object.get(rollout, ["spec", "strategy"], {})))
	some position, role in array.concat([{}], roles)
	id := trim_suffix(sprintf("Rollout/%s/%s/%d", [name, ref.apiVersion, position]), "/0")
}

_borrowed_labels(namespace, source) := labels if {
	some api_version in ["apps/v1", "v1"]
	path := workloads.built_in_kinds[source.kind][workloads.group_of(api_version)]
	labels := object.get(data.inventory.namespace[namespace][api_version][source.kind][source.name], path, {}).metadata.labels
} else := {}

_operated_pods(namespace) := {sprintf("%s/%s/%s/%d", [kind, name, api_version, position]): member |
	some api_version, by_kind in data.inventory.namespace[namespace]
	some kind, by_name in object.filter(by_kind, workloads.operated_kinds)
	workloads.operated_kinds[kind] == workloads.group_of(api_version)
	some name, resource in by_name
	some position, pod in workloads.operated_pods(kind, name, object.get(resource, "spec", {}))
	member := object.union(pod, {"ref": {"apiVersion": api_version, "kind": kind, "namespace": namespace, "name": name}})
}

# Flagger's primary pods are those of the workload that it copies, with one label changed.
_primary_pods(namespace) := {concat("/", [ref.kind, ref.name, "primary"]): {"ref": ref, "labels": labels} |
	some canary in data.inventory.namespace[namespace]["flagger.app/v1beta1"].Canary
	target := canary.spec.targetRef
	ref := {"apiVersion": "apps/v1", "kind": object.get(target, "kind", "Deployment"), "namespace": namespace, "name": target.name}
	labels := workloads.primary_labels(data.inventory.namespace[namespace]["apps/v1"][ref.kind][ref.name])
}
