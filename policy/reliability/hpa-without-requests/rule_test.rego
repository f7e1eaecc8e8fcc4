package policy.hpa_without_requests_test

import data.lib.fixtures_test as fixtures
import data.policy.hpa_without_requests

_cases := {
	"no request": [
		{
			"spec": {
				"metrics": [
					{
						"type": "Resource",
						"resource": {
							"name": "cpu",
							"target": {"type": "Utilization", "averageUtilization": 70},
						},
					},
				],
			},
		},
		[["Deployment", {}]],
		{["spec", "metrics", 0, "resource", "name"]},
	],
	"requested": [
		{
			"spec": {
				"metrics": [
					{
						"type": "Resource",
						"resource": {
							"name": "cpu",
							"target": {"type": "Utilization", "averageUtilization": 70},
						},
					},
				],
			},
		},
		[
			[
				"Deployment",
				{
					"spec": {
						"template": {
							"spec": {
								"containers": [
									{
										"name": "app",
										"image": "shop:1.4",
										"resources": {"requests": {"cpu": "100m"}},
									},
								],
							},
						},
					},
				},
			],
		],
		set(),
	],
	"the limit is the default request": [
		{
			"spec": {
				"metrics": [
					{
						"type": "Resource",
						"resource": {
							"name": "cpu",
							"target": {"type": "Utilization", "averageUtilization": 70},
						},
					},
				],
			},
		},
		[
			[
				"Deployment",
				{
					"spec": {
						"template": {
							"spec": {"containers": [{"name": "app", "resources": {"limits": {"cpu": 1}}}]},
						},
					},
				},
			],
		],
		set(),
	],
	"requested for the whole pod": [
		{
			"spec": {
				"metrics": [
					{
						"type": "Resource",
						"resource": {
							"name": "cpu",
							"target": {"type": "Utilization", "averageUtilization": 70},
						},
					},
				],
			},
		},
		[["Deployment", {"spec": {"template": {"spec": {"resources": {"requests": {"cpu": 1}}}}}}]],
		set(),
	],
	"default of a LimitRange": [
		{
			"spec": {
				"metrics": [
					{
						"type": "Resource",
						"resource": {
							"name": "cpu",
							"target": {"type": "Utilization", "averageUtilization": 70},
						},
					},
				],
			},
		},
		[
			["Deployment", {}],
			["LimitRange", {"spec": {"limits": [{"type": "Container", "default": {"cpu": 1}}]}}],
		],
		set(),
	],
	"sidecar without a request": [
		{
			"spec": {
				"metrics": [
					{
						"type": "Resource",
						"resource": {
							"name": "cpu",
							"target": {"type": "Utilization", "averageUtilization": 70},
						},
					},
				],
			},
		},
		[
			[
				"Deployment",
				{
					"spec": {
						"template": {
							"spec": {
								"containers": [
									{
										"name": "app",
										"image": "shop:1.4",
										"resources": {"requests": {"cpu": "100m"}},
									},
								],
								"initContainers": [{"name": "proxy", "restartPolicy": "Always"}],
							},
						},
					},
				},
			],
		],
		{["spec", "metrics", 0, "resource", "name"]},
	],
	"only the other container is measured": [
		{
			"spec": {
				"metrics": [
					{
						"containerResource": {
							"name": "cpu",
							"container": "app",
							"target": {"type": "Utilization", "averageUtilization": 70},
						},
					},
				],
			},
		},
		[
			[
				"Deployment",
				{
					"spec": {
						"template": {
							"spec": {
								"containers": [
									{
										"name": "app",
										"image": "shop:1.4",
										"resources": {"requests": {"cpu": "100m"}},
									},
								],
								"initContainers": [{"name": "proxy", "restartPolicy": "Always"}],
							},
						},
					},
				},
			],
		],
		set(),
	],
	"absolute target": [
		{
			"spec": {
				"metrics": [
					{"resource": {"name": "cpu", "target": {"type": "AverageValue", "averageValue": 1}}},
				],
			},
		},
		[["Deployment", {}]],
		set(),
	],
	"CPU by default": [{}, [["Deployment", {}]], {["spec", "scaleTargetRef"]}],
	"first API version": [
		{"spec": {"targetCPUUtilizationPercentage": 70}},
		[["Deployment", {}]],
		{["spec", "targetCPUUtilizationPercentage"]},
	],
	"target not in the set": [
		{
			"spec": {
				"metrics": [
					{
						"type": "Resource",
						"resource": {
							"name": "cpu",
							"target": {"type": "Utilization", "averageUtilization": 70},
						},
					},
				],
			},
		},
		[],
		set(),
	],
}

test_flagged_paths[name] if {
	some name, [fields, others, want] in _cases
	request := fixtures.request(fixtures.build("HorizontalPodAutoscaler", fields), {})
	inventory := fixtures.inventory(others)

	got := hpa_without_requests.findings with input as request with data.inventory as inventory
	{finding.path | some finding in got} == want
}
