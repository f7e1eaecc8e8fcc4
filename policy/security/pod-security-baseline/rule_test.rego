package policy.pod_security_baseline_test

import data.lib.fixtures_test as fixtures
import data.policy.pod_security_baseline

_params := {"version": "latest"}

test_flagged_paths[name] if {
	some name, [spec, params, want] in {
		"host port": [
			{
				"containers": [
					{"name": "app", "image": "shop:1.4", "ports": [{"containerPort": 8080, "hostPort": 8080}]},
				],
			},
			{},
			{["spec", "containers", 0, "ports", 0, "hostPort"]},
		],
		"plain pod": [{}, {}, set()],
		"capabilities": [
			{"containers": [{"securityContext": {"capabilities": {"add": ["CHOWN", "NET_ADMIN"]}}}]},
			{},
			{["spec", "containers", 0, "securityContext", "capabilities", "add", 1]},
		],
		"sysctl that became safe": [{"securityContext": {"sysctls": [{"name": "net.ipv4.tcp_rmem"}]}}, {}, set()],
		"the same, before it did": [
			{"securityContext": {"sysctls": [{"name": "net.ipv4.tcp_rmem"}]}},
			{"version": "v1.31"},
			{["spec", "securityContext", "sysctls", 0, "name"]},
		],
		"probe of another host": [
			{"containers": [{"livenessProbe": {"httpGet": {"host": "db"}}}]},
			{},
			{["spec", "containers", 0, "livenessProbe", "httpGet", "host"]},
		],
		"unmasked in a user namespace": [
			{"hostUsers": false, "containers": [{"securityContext": {"procMount": "Unmasked"}}]},
			{},
			set(),
		],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), object.union(_params, params))

	got := pod_security_baseline.findings with input as request
	{finding.path | some finding in got} == want
}
