package policy.no_anti_affinity_test

import data.lib.fixtures_test as fixtures
import data.policy.no_anti_affinity

_params := {"minReplicas": 2, "topologyKey": ""}

_cases := {
	"nothing": [{"spec": {"replicas": 3}}, {}, {["spec", "replicas"]}],
	"spread": [
		{
			"spec": {
				"replicas": 3,
				"template": {
					"spec": {
						"topologySpreadConstraints": [
							{
								"maxSkew": 1,
								"topologyKey": "kubernetes.io/hostname",
								"whenUnsatisfiable": "ScheduleAnyway",
								"labelSelector": {"matchLabels": {"app": "shop"}},
							},
						],
					},
				},
			},
		},
		{},
		set(),
	],
	"one replica": [{}, {}, set()],
	"preferred": [
		{
			"spec": {
				"replicas": 2,
				"template": {
					"spec": {
						"affinity": {
							"podAntiAffinity": {
								"preferredDuringSchedulingIgnoredDuringExecution": [
									{
										"podAffinityTerm": {
											"topologyKey": "kubernetes.io/hostname",
											"labelSelector": {"matchLabels": {"app": "shop"}},
										},
									},
								],
							},
						},
					},
				},
			},
		},
		{},
		set(),
	],
	"other namespace": [
		{
			"spec": {
				"replicas": 2,
				"template": {
					"spec": {
						"affinity": {
							"podAntiAffinity": {
								"requiredDuringSchedulingIgnoredDuringExecution": [
									{
										"topologyKey": "kubernetes.io/hostname",
										"labelSelector": {"matchLabels": {"app": "shop"}},
										"namespaces": ["bank"],
									},
								],
							},
						},
					},
				},
			},
		},
		{},
		{["spec", "replicas"]},
	],
	"other pods": [
		{
			"spec": {
				"replicas": 2,
				"template": {
					"spec": {
						"topologySpreadConstraints": [
							{
								"topologyKey": "kubernetes.io/hostname",
								"labelSelector": {"matchLabels": {"app": "bank"}},
							},
						],
					},
				},
			},
		},
		{},
		{["spec", "replicas"]},
	],
	"no selector": [
		{
			"spec": {
				"replicas": 2,
				"template": {
					"spec": {"topologySpreadConstraints": [{"topologyKey": "kubernetes.io/hostname"}]},
				},
			},
		},
		{},
		{["spec", "replicas"]},
	],
	"other key": [
		{
			"spec": {
				"replicas": 2,
				"template": {
					"spec": {
						"topologySpreadConstraints": [
							{"topologyKey": "rack", "labelSelector": {"matchLabels": {"app": "shop"}}},
						],
					},
				},
			},
		},
		{},
		{["spec", "replicas"]},
	],
	"key asked for": [
		{
			"spec": {
				"replicas": 2,
				"template": {
					"spec": {
						"topologySpreadConstraints": [
							{"topologyKey": "rack", "labelSelector": {"matchLabels": {"app": "shop"}}},
						],
					},
				},
			},
		},
		{"topologyKey": "^rack$"},
		set(),
	],
	"host port": [
		{"spec": {"replicas": 2, "template": {"spec": {"containers": [{"ports": [{"hostPort": 80}]}]}}}},
		{},
		set(),
	],
}

test_flagged_paths[name] if {
	some name, [fields, params, want] in _cases
	request := fixtures.request(fixtures.build("Deployment", fields), object.union(_params, params))

	got := no_anti_affinity.findings with input as request
	{finding.path | some finding in got} == want
}
