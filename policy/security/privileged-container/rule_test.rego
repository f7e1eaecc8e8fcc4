package policy.privileged_container_test

import data.policy.privileged_container

test_flagged_paths[name] if {
	some name, [list, privileged, want] in {
		"privileged": ["containers", true, {["spec", "containers", 0, "securityContext", "privileged"]}],
		"init container": ["initContainers", true, {["spec", "initContainers", 0, "securityContext", "privileged"]}],
		"switched off": ["containers", false, set()],
	}
	spec := {list: [{"name": "app", "securityContext": {"privileged": privileged}}]}

	got := privileged_container.findings with input.object as {"apiVersion": "v1", "kind": "Pod", "spec": spec}
	{finding.path | some finding in got} == want
}
