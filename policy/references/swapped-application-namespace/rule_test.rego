package policy.swapped_application_namespace_test

import data.lib.scene_test as scene
import data.policy.swapped_application_namespace

_application(namespace) := {"spec": {"destination": {"namespace": namespace}}}

test_findings[name] if {
	some name, [destination, others, want] in {
		"swapped": ["argocd", "shop", 1],
		"the root of the others": ["argocd", "web", 0],
		"a team's own": ["shop", "shop", 0],
	}
	request := scene.request("argoproj.io/v1alpha1", "Application", _application(destination))
	inventory := {"namespace": {"argocd": {"argoproj.io/v1alpha1": {"Application": {"web": _application(others)}}}}}

	got := swapped_application_namespace.findings with input as request with data.inventory as inventory
	[finding.path | some finding in got] == [["metadata", "namespace"] | want == 1]
}
