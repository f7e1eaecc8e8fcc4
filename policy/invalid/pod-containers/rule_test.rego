package policy.pod_containers_test

import data.lib.podspec_test as fixtures
import data.policy.pod_containers

test_template[name] if {
	some name, [spec, want] in {
		"valid": [fixtures.container({"terminationMessagePolicy": "File"}), []],
		"none": [{"containers": []}, ["containers"]],
		"no name": [fixtures.container({"name": ""}), ["name"]],
		"bad name": [fixtures.container({"name": "App"}), ["name"]],
		"name shared with an init container": [{"initContainers": [{"name": "app"}]}, ["name"]],
		"ephemeral": [{"ephemeralContainers": [{"name": "debug"}]}, ["ephemeralContainers"]],
		"message policy": [fixtures.container({"terminationMessagePolicy": "Logs"}), ["terminationMessagePolicy"]],
	}

	got := pod_containers.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_stateful_set_in_1_33[name] if {
	some name, [spec, want] in {
		"accepted by an old server": [fixtures.container({"name": "App"}), ["name?"]],
	}

	got := pod_containers.findings with input.object as fixtures.workload("StatefulSet", spec)
		with data.lib.settings.kubernetes_minor as 33
	fixtures.places(got) == want
}

test_no_template[name] if {
	some name, [resource, want] in {
		"Deployment": [{"apiVersion": "apps/v1", "kind": "Deployment"}, ["containers"]],
		"borrowed": [{"apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout", "spec": {"workloadRef": {}}}, []],
	}

	got := pod_containers.findings with input.object as resource
	fixtures.places(got) == want
}

test_a_configured_kind_may_leave_names_out if {
	service := {"apiVersion": "serving.knative.dev/v1", "kind": "Service", "spec": {"containers": [{"image": "app:1"}]}}

	got := pod_containers.findings with input.object as service
		with data.lib.settings.workload_kinds as {"Service": {"serving.knative.dev": []}}
	got == set()
}
