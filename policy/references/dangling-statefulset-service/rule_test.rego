package policy.dangling_statefulset_service_test

import data.lib.scene_test as scene
import data.policy.dangling_statefulset_service

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [{"spec": {"serviceName": "cart"}}, {}, set()],
		"none": [{"spec": {"serviceName": ""}}, {}, set()],
		"absent": [
			{"spec": {"serviceName": "cart-headless"}},
			{},
			{`spec.serviceName: Service "cart-headless" is not in namespace "shop"; did you mean "cart"?`},
		],
	}
	request := scene.request("apps/v1", "StatefulSet", fields)
	inventory := scene.inventory(more)

	got := dangling_statefulset_service.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
