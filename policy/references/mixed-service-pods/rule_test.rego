package policy.mixed_service_pods_test

import data.lib.scene_test as scene
import data.policy.mixed_service_pods

_deployment(ports, replicas) := object.union(
	scene.workload({"app": "db"}, {"containers": [{"ports": ports}]}),
	{"apiVersion": "apps/v1", "kind": "Deployment", "spec": {"replicas": replicas}},
)

_mixed := {`spec.selector: the selector matches Deployment "db", which declares port 5432, and also Deployment "other", which does not`}

test_findings[name] if {
	server := _deployment([{"containerPort": 5432, "name": "sql"}], 1)
	some name, [target, other, want] in {
		"a worker": [5432, _deployment([], 1), _mixed],
		"a second server": [5432, _deployment([{"containerPort": 5432}], 1), set()],
		"a worker that is off": [5432, _deployment([], 0), set()],
		"a named port": ["sql", _deployment([], 1), set()],
		"a port that neither declares": [6000, _deployment([], 1), set()],
	}
	request := scene.request("v1", "Service", {"spec": {"selector": {"app": "db"}, "ports": [{"port": 80, "targetPort": target}]}})
	inventory := scene.inventory({"apps/v1": {"Deployment": {"db": server, "other": other}}})

	got := mixed_service_pods.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
