package policy.ingress_class_test

import data.policy.ingress_class

_valid := {
	"apiVersion": "networking.k8s.io/v1",
	"kind": "IngressClass",
	"metadata": {"name": "shop"},
	"spec": {"controller": "example.com/ingress"},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"no domain": [{"spec": {"controller": "ingress"}}, {["spec", "controller"]}],
		"no namespace": [
			{"spec": {"parameters": {"kind": "A", "name": "a", "scope": "Namespace"}}},
			{["spec", "parameters", "namespace"]},
		],
		"two classes": [
			{
				"kind": "Ingress",
				"metadata": {"annotations": {"kubernetes.io/ingress.class": "a"}},
				"spec": {"ingressClassName": "b"},
			},
			{["metadata", "annotations", "kubernetes.io/ingress.class"]},
		],
	}

	got := ingress_class.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
