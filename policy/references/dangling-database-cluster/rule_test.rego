package policy.dangling_database_cluster_test

import data.lib.scene_test as scene
import data.policy.dangling_database_cluster

_cluster := {"postgresql.cnpg.io/v1": {"Cluster": {"orders-db": {}}}}

_cases := {
	"there": [{"spec": {"cluster": {"name": "orders-db"}}}, _cluster, set()],
	"a word short": [
		{"spec": {"cluster": {"name": "orders"}}}, _cluster,
		{`spec.cluster.name: Cluster "orders" is not in namespace "shop"; did you mean "orders-db"?`},
	],
	"a superuser that is switched off": [{"kind": "Cluster", "spec": {"superuserSecret": {"name": "root"}}}, {}, set()],
	"a superuser": [
		{"kind": "Cluster", "spec": {"superuserSecret": {"name": "root"}, "enableSuperuserAccess": true}}, {},
		{`warning spec.superuserSecret.name: Secret "root" is not in namespace "shop"`},
	],
}

test_findings[name] if {
	some name, [fields, more, want] in _cases
	request := scene.request("postgresql.cnpg.io/v1", "ScheduledBackup", fields)
	inventory := scene.inventory(more)

	got := dangling_database_cluster.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
