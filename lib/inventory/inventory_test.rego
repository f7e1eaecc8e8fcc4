package lib.inventory_test

import data.lib.inventory

_workload(labels) := {"spec": {"template": {"metadata": {"labels": labels}, "spec": {"hostname": "a"}}}}

_shop := {
	"apps/v1": {
		"Deployment": {"cart": _workload({"app": "cart", "team": "a"}), "web": _workload({"app": "web", "team": "a"})},
		"StatefulSet": {"db": _workload({"app": "db"})},
	},
	"batch/v1": {"Job": {"seed": _workload({})}},
	"v1": {"PodTemplate": {"idle": {"template": {"metadata": {"labels": {"app": "idle"}}}}}},
	"argoproj.io/v1alpha1": {"Rollout": {"next": {"spec": {
		"workloadRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"},
		"strategy": {"canary": {"canaryMetadata": {"labels": {"role": "canary"}}}},
	}}}},
	"monitoring.coreos.com/v1": {"Prometheus": {"main": {"spec": {"podMetadata": {"labels": {"team": "b"}}}}}},
	"serving.knative.dev/v1": {"Service": {"hello": {"spec": {}}}},
	"autoscaling/v1": {"HorizontalPodAutoscaler": {"a": {"spec": {"scaleTargetRef": {"kind": "Deployment", "name": "web"}}}}},
	"policy/v1": {"PodDisruptionBudget": {"cart": {"spec": {"selector": {"matchLabels": {"app": "cart"}}}}, "none": {}}},
	"networking.k8s.io/v1": {"NetworkPolicy": {
		"all": {"spec": {}},
		"cart": {"spec": {"podSelector": {"matchLabels": {"app": "cart", "team": "a"}}}},
	}},
}

_set := {"namespace": {"shop": _shop}, "cluster": {"v1": {"Namespace": {"shop": {"kind": "Namespace"}}}}}

test_pods_matching[name] if {
	some name, [labels, want] in {
		"two labels": [{"app": "cart", "team": "a"}, {"cart"}],
		"labels of two pods": [{"app": "db", "team": "a"}, set()],
		"borrowed template": [{"app": "web"}, {"web", "next"}],
		"role in a Rollout": [{"app": "web", "role": "canary"}, {"next"}],
		"hash of a Rollout": [{"app": "web", "rollouts-pod-template-hash": "abc"}, {"next"}],
		"pod of a StatefulSet": [{"statefulset.kubernetes.io/pod-name": "db-1"}, {"db"}],
		"pod of another StatefulSet": [{"app": "db", "statefulset.kubernetes.io/pod-name": "dbx-1"}, set()],
		"name of a Job": [{"job-name": "seed"}, {"seed"}],
		"pods of an operator": [{"team": "b", "prometheus": "main"}, {"main"}],
		"template that nothing runs": [{"app": "idle"}, set()],
	}

	got := inventory.pods_matching("shop", labels) with data.inventory as _set
	{ref.name | some ref in got} == want
}

test_pods_selected[name] if {
	some name, [expression, want] in {
		"in": [{"key": "app", "operator": "In", "values": ["cart", "db", "x"]}, {"cart", "db"}],
		"not in": [{"key": "team", "operator": "NotIn", "values": ["a"]}, {"db", "seed", "main"}],
		"added label exists": [{"key": "job-name", "operator": "Exists"}, {"seed"}],
	}

	got := inventory.pods_selected("shop", {"matchExpressions": [expression]}) with data.inventory as _set
	{ref.name | some ref in got} == want
}

test_unknown_namespace_has_no_pods if {
	inventory.pods_matching("other", {"app": "cart"}) == set() with data.inventory as _set
}

test_find[title] if {
	some title, [namespace, kind, name, want] in {
		"older version": ["shop", "HorizontalPodAutoscaler", "a", ["autoscaling/v1"]],
		"custom kind with a built-in name": ["shop", "Service", "hello", []],
		"with its group": ["shop", "serving.knative.dev/Service", "hello", ["serving.knative.dev/v1"]],
		"without a group": ["shop", "Rollout", "next", ["argoproj.io/v1alpha1"]],
		"with another group": ["shop", "rollouts.kruise.io/Rollout", "next", []],
		"cluster-scoped": ["", "Namespace", "shop", ["v1"]],
	}

	[ref.apiVersion | ref := inventory.find(namespace, kind, name)] == want with data.inventory as _set
}

test_objects if {
	inventory.objects("shop", "Deployment") == _shop["apps/v1"].Deployment with data.inventory as _set
	inventory.objects("shop", "Secret") == {} with data.inventory as _set
}

test_pod_through_workload_ref if {
	typed := {"apps/v1": {"Deployment": {"web": {"apiVersion": "apps/v1", "kind": "Deployment"}}}}
	objects := object.union(_set, {"namespace": {"shop": typed}})

	pod := inventory.pod_of(inventory.find("shop", "Rollout", "next")) with data.inventory as objects
	pod.metadata == {"labels": {"app": "web", "team": "a"}}
}

test_referrers if {
	cart := {"app": "cart", "team": "a"}
	policies := _shop["networking.k8s.io/v1"].NetworkPolicy

	inventory.network_policies_selecting("shop", cart) == [policies.all, policies.cart] with data.inventory as _set
	inventory.network_policies_selecting("shop", {"app": "cart"}) == [policies.all] with data.inventory as _set

	budget := _shop["policy/v1"].PodDisruptionBudget.cart
	inventory.disruption_budgets_selecting("shop", cart) == [budget] with data.inventory as _set

	scaler := _shop["autoscaling/v1"].HorizontalPodAutoscaler.a
	inventory.autoscalers_of("shop", "Deployment", "web") == [scaler] with data.inventory as _set
}
