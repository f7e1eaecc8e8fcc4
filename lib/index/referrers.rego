package lib.index

import data.lib.ingresses

# The autoscalers that name each target: autoscalers[namespace][kind][name][apiVersion][own kind][own name].
autoscalers[namespace] := object.union_n(entries) if {
	some namespace, by_version in data.inventory.namespace
	entries := [{target_kind: {target.name: {api_version: {kind: {name: true}}}}} |
		some kind in ["HorizontalPodAutoscaler", "ScaledObject"]
		some api_version, by_kind in by_version
		some name, scaler in by_kind[kind]
		target := scaler.spec.scaleTargetRef
		target_kind := object.get(target, "kind", "Deployment")
	]
}

# NetworkPolicies, each filed under one label that its pods must have: network_policies[namespace][key][value][name].
# Those that insist on no label are under the key and value "".
network_policies[namespace] := object.union_n(entries) if {
	some namespace, by_version in data.inventory.namespace
	entries := [{key: {value: {name: true}}} |
		some name, policy in by_version["networking.k8s.io/v1"].NetworkPolicy
		[key, value] := _rarest(namespace, object.get(policy, ["spec", "podSelector", "matchLabels"], {}))
	]
}

# PodDisruptionBudgets, filed likewise.
disruption_budgets[namespace] := object.union_n(entries) if {
	some namespace, by_version in data.inventory.namespace
	entries := [{key: {value: {name: true}}} |
		some api_version in ["policy/v1", "policy/v1beta1"]
		some name, budget in by_version[api_version].PodDisruptionBudget
		[key, value] := _rarest(namespace, object.get(budget, ["spec", "selector", "matchLabels"], {}))
	]
}

_rarest(namespace, labels) := array.slice(rarest, 1, 3) if {
	rarest := min([[count(object.get(pods[namespace].by_label, [key, value], {})), key, value] | some key, value in labels])
} else := ["", ""]

# The first two Ingresses with each key of ingresses.claims: claimants[""][key] lists each {"ref", "backend"}.
claimants[""] := {key: [by_id[id][0] | some id in array.slice(sort(object.keys(by_id)), 0, 2)] | some key, by_id in by_key} if {
	by_key := object.union_n([{claim.key: {concat("/", [namespace, name]): [{"ref": ref, "backend": claim.backend}]}} |
		some api_version in ["networking.k8s.io/v1", "networking.k8s.io/v1beta1", "extensions/v1beta1"]
		some namespace, by_version in data.inventory.namespace
		some name, ingress in by_version[api_version].Ingress
		ref := {"apiVersion": api_version, "kind": "Ingress", "namespace": namespace, "name": name}
		some claim in ingresses.claims(ingress)
	])
}
