package policy.dependency_cycle_test

import data.lib.scene_test as scene
import data.policy.dependency_cycle

test_findings[name] if {
	request := scene.request("kustomize.toolkit.fluxcd.io/v1", "Kustomization", {"spec": {"dependsOn": [{"name": "b"}]}})
	some name, [last, want] in {
		"a circle of three": [
			{"name": "it"},
			{"spec.dependsOn.0.name: Kustomization shop/b waits in turn for this one, so Flux applies neither"},
		],
		"a namesake elsewhere": [{"name": "it", "namespace": "other"}, set()],
		"a circle further on": [{"name": "b"}, set()],
	}
	inventory := scene.inventory({"kustomize.toolkit.fluxcd.io/v1": {"Kustomization": {
		"b": {"spec": {"dependsOn": [{"name": "c"}]}},
		"c": {"spec": {"dependsOn": [last]}},
	}}})

	got := dependency_cycle.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
