package policy.container_restart_test

import data.lib.podspec_test as fixtures
import data.policy.container_restart

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			fixtures.container({
				"restartPolicy": "Never",
				"restartPolicyRules": [{"action": "Restart", "exitCodes": {"operator": "In"}}],
			}),
			[],
		],
		"unknown policy": [fixtures.container({"restartPolicy": "never"}), ["restartPolicy"]],
		"bare rule": [
			fixtures.container({"restartPolicyRules": [{"action": "Restart"}]}),
			["restartPolicy", "restartPolicyRules.0.exitCodes"],
		],
	}

	got := container_restart.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_template_in_1_35[name] if {
	some name, [spec, want] in {
		"sidecar with rules": [
			{"initContainers": [{
				"restartPolicy": "Always",
				"restartPolicyRules": [{"action": "Restart", "exitCodes": {"operator": "In"}}],
			}]},
			["initContainers.0.restartPolicyRules"],
		],
	}

	got := container_restart.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 35
	fixtures.places(got) == want
}

test_template_in_1_34[name] if {
	some name, [spec, want] in {
		"dropped": [fixtures.container({"restartPolicy": "never"}), []],
	}

	got := container_restart.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 34
	fixtures.places(got) == want
}

test_template_in_1_33[name] if {
	some name, [spec, want] in {
		"container": [fixtures.container({"restartPolicy": "Always"}), ["restartPolicy"]],
		"empty": [fixtures.container({"restartPolicy": ""}), ["restartPolicy"]],
		"init container": [{"initContainers": [{"restartPolicy": "Never"}]}, ["initContainers.0.restartPolicy"]],
	}

	got := container_restart.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 33
	fixtures.places(got) == want
}
