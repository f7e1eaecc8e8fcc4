package policy.root_under_non_root_test

import data.lib.scene_test as scene
import data.policy.root_under_non_root

test_flagged_paths[name] if {
	some name, [pod, container, want] in {
		"the container's user": [{"runAsNonRoot": true}, {"runAsUser": 0}, {["spec", "containers", 0, "securityContext", "runAsUser"]}],
		"the pod's user": [{"runAsUser": 0}, {"runAsNonRoot": true}, {["spec", "containers", 0, "securityContext", "runAsNonRoot"]}],
		"both the pod's": [{"runAsUser": 0, "runAsNonRoot": true}, {}, {["spec", "securityContext", "runAsUser"]}],
		"the container opts out": [{"runAsNonRoot": true}, {"runAsUser": 0, "runAsNonRoot": false}, set()],
		"the container has another user": [{"runAsUser": 0, "runAsNonRoot": true}, {"runAsUser": 7}, set()],
	}
	request := scene.request("v1", "Pod", {"spec": {"securityContext": pod, "containers": [{"securityContext": container}]}})

	got := root_under_non_root.findings with input as request
	{finding.path | some finding in got} == want
}
