package policy.dangling_service_test

import data.lib.scene_test as scene
import data.policy.dangling_service

_cases := {
	"a Rollout backs it": [{"spec": {"selector": {"app": "web"}}}, {}, set()],
	"ignored label": [{"spec": {"selector": {"app": "web", "shard": "1"}}}, {}, set()],
	"misspelt": [
		{"spec": {"selector": {"app": "crat"}}},
		{},
		{`spec.selector: no pod in namespace "shop" matches app=crat; the nearest is Deployment "cart", which has app=cart`},
	],
	"one label too many": [
		{"spec": {"selector": {"app": "cart", "tier": "db"}}},
		{},
		{`spec.selector: no pod in namespace "shop" matches app=cart,tier=db; the nearest is Deployment "cart", which has no label tier`},
	],
	"a release may install the pods": [
		{"spec": {"selector": {"app": "db"}}},
		{"helm.toolkit.fluxcd.io/v2": {"HelmRelease": {"db": {}}}},
		{`warning spec.selector: no pod in namespace "shop" matches app=db; HelmRelease "db" may supply it`},
	],
	"a custom resource carries the labels": [
		{"spec": {"selector": {"app": "db"}}},
		{"example.com/v1": {"Database": {"pool": {"spec": {"pods": {"labels": {"app": "db"}}}}}}},
		{`warning spec.selector: no pod in namespace "shop" matches app=db; Database "pool" may supply it`},
	],
	"a custom resource has other labels": [
		{"spec": {"selector": {"app": "db"}}},
		{"example.com/v1": {"Database": {"pool": {"spec": {"pods": {"labels": {"app": "x"}}}}}}},
		{`spec.selector: no pod in namespace "shop" matches app=db`},
	],
	"the leader labels itself": [
		{"spec": {"selector": {"app": "cart", "active": "true"}}},
		{},
		{concat("; ", [
			`warning spec.selector: no pod in namespace "shop" matches active=true,app=cart`,
			`its pods may label themselves at run time; the nearest is Deployment "cart", which has no label active`,
		])},
	],
	"label of a mesh": [{"spec": {"selector": {"service.istio.io/canonical-name": "cart"}}}, {}, set()],
	"variable in the selector": [{"spec": {"selector": {"app": "${APP}"}}}, {}, set()],
	"variable in a template": [
		{"spec": {"selector": {"app": "db-eu"}}},
		{"apps/v1": {"StatefulSet": {"x": {"spec": {"template": {"metadata": {"labels": {"app": "db-${REGION}"}}}}}}}},
		set(),
	],
	"the template is at fault": [
		{"spec": {"selector": {"app": "db"}}},
		{"apps/v1": {"StatefulSet": {"db": {"spec": {
			"template": {"metadata": {"labels": {"app": "x"}}},
			"selector": {"matchLabels": {"app": "db"}},
		}}}}},
		set(),
	],
	"external name": [{"spec": {"type": "ExternalName", "selector": {"app": "db"}}}, {}, set()],
	"own endpoints": [{"spec": {}}, {"v1": {"Endpoints": {"it": {}}}}, set()],
	"no selector": [
		{"spec": {}},
		{},
		{`warning spec.selector: the Service has no selector, and the set has no EndpointSlice or Endpoints for it`},
	],
}

test_findings[name] if {
	some name, [fields, more, want] in _cases
	request := object.union(scene.request("v1", "Service", fields), {"params": {"ignoredLabels": ["shard"]}})
	inventory := scene.inventory(more)

	got := dangling_service.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
