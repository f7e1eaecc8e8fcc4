package policy.dangling_scale_target_test

import data.lib.scene_test as scene
import data.policy.dangling_scale_target

test_findings[name] if {
	some name, [fields, more, want] in {
		"a Deployment by default": [{"spec": {"scaleTargetRef": {"name": "cart"}}}, {}, set()],
		"not a Deployment": [
			{"spec": {"scaleTargetRef": {"name": "web"}}},
			{},
			{`spec.scaleTargetRef.name: Deployment "web" is not in namespace "shop"; the nearest is Rollout "web", of another kind`},
		],
	}
	request := scene.request("keda.sh/v1alpha1", "ScaledObject", fields)
	inventory := scene.inventory(more)

	got := dangling_scale_target.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
