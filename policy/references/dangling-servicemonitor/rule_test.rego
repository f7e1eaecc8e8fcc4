package policy.dangling_servicemonitor_test

import data.lib.scene_test as scene
import data.policy.dangling_servicemonitor

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [
			{"spec": {"selector": {"matchLabels": {"app": "cart"}}, "endpoints": [{"port": "http"}]}},
			{},
			set(),
		],
		"any namespace": [
			{"spec": {"selector": {"matchLabels": {"app": "cart"}}, "namespaceSelector": {"any": true}}},
			{},
			set(),
		],
		"the cluster's Service": [
			{"spec": {"selector": {"matchLabels": {"k8s-app": "kube-dns"}}, "namespaceSelector": {"matchNames": ["kube-system"]}}},
			{},
			set(),
		],
		"other namespace": [
			{"spec": {"selector": {"matchLabels": {"app": "cart"}}, "namespaceSelector": {"matchNames": ["store"]}}},
			{},
			{`warning spec.selector: no Service in namespace "store" matches app=cart; the nearest is Service "cart" in namespace "shop"`},
		],
		"unknown port, but meant for every Service": [
			{"spec": {"selector": {}, "endpoints": [{"port": "web"}]}},
			{},
			{`warning spec.endpoints.0.port: Service "cart" has no port named "web"; it has http`},
		],
		"unknown port, but an operator may make another such Service": [
			{"spec": {"selector": {"matchLabels": {"app": "cart"}}, "endpoints": [{"port": "web"}]}},
			{"example.com/v1": {"Cart": {"main": {}}}},
			{`warning spec.endpoints.0.port: Service "cart" has no port named "web"; it has http`},
		],
		"unknown port": [
			{"spec": {"selector": {"matchLabels": {"app": "cart"}}, "endpoints": [{"port": "web"}]}},
			{},
			{`spec.endpoints.0.port: Service "cart" has no port named "web"; it has http`},
		],
	}
	request := scene.request("monitoring.coreos.com/v1", "ServiceMonitor", fields)
	inventory := scene.inventory(more)

	got := dangling_servicemonitor.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
