package policy.non_existent_secret_test

import data.lib.scene_test as scene
import data.policy.non_existent_secret

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [{"spec": {"volumes": [{"name": "v", "secret": {"secretName": "login"}}]}}, {}, set()],
		"sealed": [
			{"spec": {"volumes": [{"name": "v", "secret": {"secretName": "db"}}]}},
			{"bitnami.com/v1alpha1": {"SealedSecret": {"db": {"metadata": {"name": "db"}}}}},
			set(),
		],
		"pull secret": [
			{"spec": {"imagePullSecrets": [{"name": "registry"}]}},
			{},
			{`warning spec.imagePullSecrets.0.name: Secret "registry" is not in namespace "shop"`},
		],
		"key": [
			{"spec": {"volumes": [{"name": "v", "secret": {"secretName": "login", "items": [{"key": "token"}]}}]}},
			{},
			{`spec.volumes.0.secret.items.0.key: Secret "login" has no key "token"; it has user`},
		],
		"filled in by the cluster": [
			{"spec": {"volumes": [{"name": "v", "secret": {"secretName": "t", "items": [{"key": "token"}]}}]}},
			{"v1": {"Secret": {"t": {"type": "kubernetes.io/service-account-token"}}}},
			set(),
		],
	}
	request := scene.request("v1", "Pod", fields)
	inventory := scene.inventory(more)

	got := non_existent_secret.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
