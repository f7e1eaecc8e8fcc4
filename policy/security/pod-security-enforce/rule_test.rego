package policy.pod_security_enforce_test

import data.lib.fixtures_test as fixtures
import data.policy.pod_security_enforce

test_flagged_paths[name] if {
	some name, [fields, others, want] in {
		"baseline": [
			{"metadata": {"namespace": "shop"}, "spec": {"hostPID": true}},
			[["Namespace", {"metadata": {"labels": {"pod-security.kubernetes.io/enforce": "baseline"}}}]],
			{["spec", "hostPID"]},
		],
		"within baseline": [
			{"metadata": {"namespace": "shop"}},
			[["Namespace", {"metadata": {"labels": {"pod-security.kubernetes.io/enforce": "baseline"}}}]],
			set(),
		],
		"privileged": [
			{"metadata": {"namespace": "shop"}, "spec": {"hostPID": true}},
			[["Namespace", {"metadata": {"labels": {"pod-security.kubernetes.io/enforce": "privileged"}}}]],
			set(),
		],
		"only warned about": [
			{"metadata": {"namespace": "shop"}, "spec": {"hostPID": true}},
			[["Namespace", {"metadata": {"labels": {"pod-security.kubernetes.io/warn": "baseline"}}}]],
			set(),
		],
		"another namespace": [
			{"spec": {"hostPID": true}},
			[["Namespace", {"metadata": {"labels": {"pod-security.kubernetes.io/enforce": "baseline"}}}]],
			set(),
		],
		"pinned version": [
			{
				"metadata": {"namespace": "shop"},
				"spec": {"securityContext": {"sysctls": [{"name": "net.ipv4.tcp_rmem"}]}},
			},
			[
				[
					"Namespace",
					{
						"metadata": {
							"labels": {
								"pod-security.kubernetes.io/enforce": "baseline",
								"pod-security.kubernetes.io/enforce-version": "v1.30",
							},
						},
					},
				],
			],
			{["spec", "securityContext", "sysctls", 0, "name"]},
		],
	}
	request := fixtures.request(fixtures.build("Pod", fields), {})
	inventory := fixtures.inventory(others)

	got := pod_security_enforce.findings with input as request with data.inventory as inventory
	{finding.path | some finding in got} == want
}

test_severity[name] if {
	breaking := {"metadata": {"namespace": "shop"}, "spec": {"template": {"spec": {"hostPID": true, "runtimeClassName": "sandbox"}}}}
	inventory := fixtures.inventory([["Namespace", {"metadata": {"labels": {"pod-security.kubernetes.io/enforce": "baseline"}}}]])
	some name, [kind, fields, params, want] in {
		"a pod is made": ["Deployment", {}, {}, {"error"}],
		"no replicas": ["Deployment", {"spec": {"replicas": 0}}, {}, {"warning"}],
		"suspended": ["Job", {"spec": {"suspend": true}}, {}, {"warning"}],
		"exempt namespace": ["Deployment", {}, {"exemptNamespaces": ["shop"]}, set()],
		"exempt class": ["Deployment", {}, {"exemptRuntimeClasses": ["sandbox"]}, set()],
		"another class is exempt": ["Deployment", {}, {"exemptRuntimeClasses": ["kata"]}, {"error"}],
	}
	request := fixtures.request(fixtures.build(kind, object.union(breaking, fields)), params)

	got := pod_security_enforce.findings with input as request with data.inventory as inventory
	{object.get(finding, "severity", "error") | some finding in got} == want
}
