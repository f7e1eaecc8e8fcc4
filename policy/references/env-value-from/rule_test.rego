package policy.env_value_from_test

import data.lib.scene_test as scene
import data.policy.env_value_from

_cases := {
	"present": [
		{"spec": {"containers": [
			{"env": [
				{"valueFrom": {"configMapKeyRef": {"name": "settings", "key": "region"}}},
				{"valueFrom": {"secretKeyRef": {"name": "login", "key": "user"}}},
			]},
		]}},
		{},
		set(),
	],
	"optional": [
		{"spec": {"containers": [{"env": [{"valueFrom": {"configMapKeyRef": {"name": "settings", "key": "zone", "optional": true}}}]}]}},
		{},
		set(),
	],
	"ignored": [
		{"spec": {"containers": [{"env": [{"valueFrom": {"secretKeyRef": {"name": "vault-db", "key": "user"}}}]}]}},
		{},
		set(),
	],
	"variable": [
		{"spec": {"containers": [
			{"env": [
				{"valueFrom": {"configMapKeyRef": {"name": "settings", "key": "${KEY}"}}},
				{"valueFrom": {"configMapKeyRef": {"name": "${NAME}", "key": "a"}}},
			]},
		]}},
		{},
		set(),
	],
	"misspelt key": [
		{"spec": {"containers": [{"env": [{"valueFrom": {"configMapKeyRef": {"name": "settings", "key": "REGION"}}}]}]}},
		{},
		{`spec.containers.0.env.0.valueFrom.configMapKeyRef.key: ConfigMap "settings" has no key "REGION"; did you mean "region"?`},
	],
	"unknown key": [
		{"spec": {"containers": [{"env": [{"valueFrom": {"secretKeyRef": {"name": "login", "key": "token"}}}]}]}},
		{},
		{`spec.containers.0.env.0.valueFrom.secretKeyRef.key: Secret "login" has no key "token"; it has user`},
	],
	"placeholder": [
		{"spec": {"containers": [{"env": [{"valueFrom": {"configMapKeyRef": {"name": "blank", "key": "a"}}}]}]}},
		{},
		{`warning spec.containers.0.env.0.valueFrom.configMapKeyRef.key: ConfigMap "blank" has no key "a"; it has none`},
	],
	"absent, and named twice": [
		{"spec": {"containers": [
			{"env": [
				{"valueFrom": {"secretKeyRef": {"name": "db", "key": "a"}}},
				{"valueFrom": {"secretKeyRef": {"name": "db", "key": "b"}}},
			]},
		]}},
		{},
		{`warning spec.containers.0.env.0.valueFrom.secretKeyRef.name: Secret "db" is not in namespace "shop"`},
	],
	"other kind": [
		{"spec": {"containers": [{"env": [{"valueFrom": {"secretKeyRef": {"name": "settings", "key": "a"}}}]}]}},
		{},
		{concat("; ", [
			`spec.containers.0.env.0.valueFrom.secretKeyRef.name: Secret "settings" is not in namespace "shop"`,
			`the nearest is ConfigMap "settings", of another kind`,
		])},
	],
	"produced": [
		{"spec": {"containers": [{"env": [{"valueFrom": {"secretKeyRef": {"name": "db", "key": "a"}}}]}]}},
		{"external-secrets.io/v1": {"ExternalSecret": {"db": {}}}},
		set(),
	],
}

test_findings[name] if {
	some name, [fields, more, want] in _cases
	request := object.union(scene.request("v1", "Pod", fields), {"params": {"ignoredSecrets": ["^vault-"], "ignoredConfigMaps": []}})
	inventory := scene.inventory(more)

	got := env_value_from.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}

test_the_keys_of_an_external_secret[name] if {
	pod := {"spec": {"containers": [{"name": "a", "env": [{"name": "A", "valueFrom": {"secretKeyRef": {"name": "made", "key": "key"}}}]}]}}
	request := object.union(scene.request("v1", "Pod", pod), {"params": {"ignoredSecrets": [], "ignoredConfigMaps": []}})
	fetched := {"data": [{"secretKey": "token"}]}
	some name, [spec, want] in {
		"fetched": [{"data": [{"secretKey": "key"}]}, 0],
		"not fetched": [fetched, 1],
		"any that the store has": [object.union(fetched, {"dataFrom": [{}]}), 0],
		"replaced by a template": [{"dataFrom": [{}], "target": {"template": {"data": {"url": ""}}}}, 1],
		"merged with one": [{"dataFrom": [{}], "target": {"template": {"mergePolicy": "Merge", "data": {"url": ""}}}}, 0],
		"merged into a Secret, or made": [object.union(fetched, {"target": {"creationPolicy": "CreateOrMerge"}}), 0],
		"merged into a Secret that is not there": [object.union(fetched, {"target": {"creationPolicy": "Merge"}}), 1],
	}
	maker := {"apiVersion": "external-secrets.io/v1", "kind": "ExternalSecret", "metadata": {"name": "made"}, "spec": spec}
	inventory := scene.inventory({"external-secrets.io/v1": {"ExternalSecret": {"made": maker}}})

	got := env_value_from.findings with input as request with data.inventory as inventory
	count(got) == want
}
