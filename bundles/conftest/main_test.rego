package main_test

import data.main

_pod := {
	"apiVersion": "v1",
	"kind": "Pod",
	"metadata": {"name": "vpn", "labels": null},
	"spec": {"containers": [{"name": "vpn", "securityContext": {"privileged": true}}]},
}

test_finds_the_pod_in[name] if {
	some name, given in {
		"one document": _pod,
		"a List": {"apiVersion": "v1", "kind": "List", "items": [_pod]},
		"a typed list": {"apiVersion": "v1", "kind": "PodList", "items": [object.remove(_pod, ["apiVersion", "kind"])]},
		"combined files": [{"path": "a.yaml", "contents": null}, {"path": "a.yaml", "contents": _pod}],
	}
	warnings := main.warn with input as given
	{[result.rule, result.object] | some result in warnings} == {[
		"privileged-container",
		{"kind": "Pod", "namespace": "default", "name": "vpn"},
	]}
}
