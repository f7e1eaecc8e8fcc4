rules: [{
	apiVersion: "argoproj.io/v1alpha1"
	kind:       "Rollout"
	peerResources: [{
		// Each Rollout has a disruption budget of the same name.
		apiVersion: "policy/v1"
		kind:       "PodDisruptionBudget"
		required:   true
		selectors: name: context.data.metadata.name
	}, {
		group:    "networking.k8s.io"
		resource: "ingresses"
		selectors: builtin: "ingress"
	}]
}]
