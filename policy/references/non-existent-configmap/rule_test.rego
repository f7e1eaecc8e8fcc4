package policy.non_existent_configmap_test

import data.lib.scene_test as scene
import data.policy.non_existent_configmap

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [
			{"spec": {"volumes": [{"name": "v", "configMap": {"name": "settings", "items": [{"key": "region"}]}}]}},
			{},
			set(),
		],
		"given to every namespace": [
			{"spec": {"volumes": [{"name": "v", "configMap": {"name": "kube-root-ca.crt"}}]}},
			{},
			set(),
		],
		"optional": [
			{"spec": {"volumes": [{"name": "v", "configMap": {"name": "db", "optional": true}}]}},
			{},
			set(),
		],
		"envFrom": [
			{"spec": {"containers": [{"envFrom": [{"configMapRef": {"name": "setings"}}]}]}},
			{},
			{`spec.containers.0.envFrom.0.configMapRef.name: ConfigMap "setings" is not in namespace "shop"; did you mean "settings"?`},
		],
		"projected key": [
			{"spec": {"volumes": [{"name": "v", "projected": {"sources": [{"configMap": {"name": "settings", "items": [{"key": "zone"}]}}]}}]}},
			{},
			{`spec.volumes.0.projected.sources.0.configMap.items.0.key: ConfigMap "settings" has no key "zone"; it has region`},
		],
	}
	request := scene.request("v1", "Pod", fields)
	inventory := scene.inventory(more)

	got := non_existent_configmap.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
