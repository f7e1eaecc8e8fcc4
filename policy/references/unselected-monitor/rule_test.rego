package policy.unselected_monitor_test

import data.lib.scene_test as scene
import data.policy.unselected_monitor

_labelled := {"matchLabels": {"release": "watch"}}

test_findings[name] if {
	request := scene.request("monitoring.coreos.com/v1", "PodMonitor", {})
	start := `metadata.labels: no Prometheus selects this PodMonitor; Prometheus "main" in namespace "watch"`
	some name, [spec, want] in {
		"every monitor": [{"podMonitorSelector": {}, "podMonitorNamespaceSelector": {}}, ""],
		"a namespace whose labels are not known": [{"podMonitorSelector": {}, "podMonitorNamespaceSelector": _labelled}, ""],
		"its own namespace": [{"podMonitorSelector": {}}, `does not look in namespace "shop"`],
		"a label": [{"podMonitorSelector": _labelled, "podMonitorNamespaceSelector": {}}, "takes those with release=watch"],
		"other kinds": [{"serviceMonitorSelector": {}}, "has no selector for this kind"],
	}
	inventory := {"namespace": {"watch": {"monitoring.coreos.com/v1": {"Prometheus": {"main": {"spec": spec}}}}}}

	got := unselected_monitor.findings with input as request with data.inventory as inventory
	scene.lines(got) == {concat(" ", [start, want]) | want != ""}
}

test_a_set_without_a_server if {
	request := scene.request("monitoring.coreos.com/v1", "PodMonitor", {})
	inventory := scene.inventory({})

	unselected_monitor.findings == set() with input as request with data.inventory as inventory
}
