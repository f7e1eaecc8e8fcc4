package policy.dangling_virtualservice_test

import data.lib.scene_test as scene
import data.policy.dangling_virtualservice

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [
			{"spec": {"http": [{"route": [{"destination": {"host": "cart", "subset": "v1", "port": {"number": 80}}}]}]}},
			{"networking.istio.io/v1": {"DestinationRule": {"cart": {"spec": {
				"host": "cart.shop.svc.cluster.local",
				"subsets": [{"name": "v1"}],
			}}}}},
			set(),
		],
		"outside": [{"spec": {"http": [{"route": [{"destination": {"host": "example.com"}}]}]}}, {}, set()],
		"a ServiceEntry supplies it": [
			{"spec": {"http": [{"route": [{"destination": {"host": "db"}}]}]}},
			{"networking.istio.io/v1": {"ServiceEntry": {"x": {"spec": {"hosts": ["db"]}}}}},
			set(),
		],
		"absent": [
			{"spec": {"http": [{"route": [{"destination": {"host": "db", "subset": "v1"}}]}]}},
			{},
			{`spec.http.0.route.0.destination.host: Service "db" is not in namespace "shop"`},
		],
		"unknown port": [
			{"spec": {"http": [{"route": [{"destination": {"host": "cart", "port": {"number": 81}}}]}]}},
			{},
			{`spec.http.0.route.0.destination.port.number: Service "cart" has no port 81; it has 80 (http)`},
		],
		"unknown subset": [
			{"spec": {"http": [{"route": [{"destination": {"host": "cart", "subset": "v2"}}]}]}},
			{"networking.istio.io/v1": {"DestinationRule": {"cart": {"spec": {
				"host": "cart.shop.svc.cluster.local",
				"subsets": [{"name": "v1"}],
			}}}}},
			{`spec.http.0.route.0.destination.subset: the DestinationRule for "cart" has no subset "v2"; it has v1`},
		],
		"no rule": [
			{"spec": {"http": [{"route": [{"destination": {"host": "cart", "subset": "v2"}}]}]}},
			{},
			{`warning spec.http.0.route.0.destination.subset: no DestinationRule for "cart" defines the subset "v2"`},
		],
	}
	request := scene.request("networking.istio.io/v1", "VirtualService", fields)
	inventory := scene.inventory(more)

	got := dangling_virtualservice.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
