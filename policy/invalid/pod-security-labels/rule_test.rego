package policy.pod_security_labels_test

import data.policy.pod_security_labels

_valid := {
	"apiVersion": "v1",
	"kind": "Namespace",
	"metadata": {"name": "shop", "labels": {"pod-security.kubernetes.io/enforce": "restricted"}},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"capital letter": [
			{"metadata": {"labels": {"pod-security.kubernetes.io/enforce": "Restricted"}}},
			{["metadata", "labels", "pod-security.kubernetes.io/enforce"]},
		],
		"version": [{"metadata": {"labels": {"pod-security.kubernetes.io/warn-version": "v1.34"}}}, set()],
		"version without v": [
			{"metadata": {"labels": {"pod-security.kubernetes.io/warn-version": "1.34"}}},
			{["metadata", "labels", "pod-security.kubernetes.io/warn-version"]},
		],
	}

	got := pod_security_labels.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
