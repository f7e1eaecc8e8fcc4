package policy.dangling_tls_secret_test

import data.lib.scene_test as scene
import data.policy.dangling_tls_secret

test_findings[name] if {
	some name, [fields, more, want] in {
		"absent": [
			{"spec": {"tls": [{"secretName": "web-tls"}]}},
			{},
			{`warning spec.tls.0.secretName: Secret "web-tls" is not in namespace "shop"`},
		],
		"default certificate": [{"spec": {"tls": [{"hosts": ["a"]}]}}, {}, set()],
		"made by a Certificate": [
			{"spec": {"tls": [{"secretName": "web-tls"}]}},
			{"cert-manager.io/v1": {"Certificate": {"web": {"spec": {"secretName": "web-tls"}}}}},
			set(),
		],
		"issued for the annotation": [
			{"spec": {"tls": [{"secretName": "web-tls"}]}},
			{"networking.k8s.io/v1": {"Ingress": {"it": {
				"metadata": {"annotations": {"cert-manager.io/issuer": "a"}},
				"spec": {"tls": [{"secretName": "web-tls"}]},
			}}}},
			set(),
		],
	}
	request := scene.request("networking.k8s.io/v1", "Ingress", fields)
	inventory := scene.inventory(more)

	got := dangling_tls_secret.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
