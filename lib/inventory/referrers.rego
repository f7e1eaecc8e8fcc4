package lib.inventory

import data.lib.index
import data.lib.selectors

# The HorizontalPodAutoscalers and ScaledObjects whose target has this kind (without a group) and name.
autoscalers_of(namespace, kind, name) := [data.inventory.namespace[namespace][version][scaler_kind][scaler_name] |
	index.autoscalers[namespace][kind][name][version][scaler_kind][scaler_name]
]

# The NetworkPolicies that select a pod with these labels.
network_policies_selecting(namespace, labels) := [policy |
	some key, value in object.union(labels, {"": ""})
	some name, _ in index.network_policies[namespace][key][value]
	policy := data.inventory.namespace[namespace]["networking.k8s.io/v1"].NetworkPolicy[name]
	selectors.matches(object.get(policy, ["spec", "podSelector"], {}), labels)
]

# The PodDisruptionBudgets that select a pod with these labels.
disruption_budgets_selecting(namespace, labels) := [budget |
	some key, value in object.union(labels, {"": ""})
	some name, _ in index.disruption_budgets[namespace][key][value]
	budget := get(namespace, "PodDisruptionBudget", name)
	selectors.matches(budget.spec.selector, labels)
]

# The refs of a Service's EndpointSlices.
endpoint_slices_of(namespace, service) := {ref |
	some version, by_name in index.endpoint_slices[namespace][service]
	some name, _ in by_name
	ref := {"apiVersion": version, "kind": "EndpointSlice", "namespace": namespace, "name": name}
}
