package policy.dangling_destinationrule_test

import data.lib.scene_test as scene
import data.policy.dangling_destinationrule

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [{"spec": {"host": "cart", "subsets": [{"labels": {"app": "cart"}}]}}, {}, set()],
		"wildcard": [{"spec": {"host": "*.shop.svc.cluster.local"}}, {}, set()],
		"absent": [{"spec": {"host": "db"}}, {}, {`warning spec.host: Service "db" is not in namespace "shop"`}],
		"empty subset": [
			{"spec": {"host": "cart", "subsets": [{"labels": {"v": "2"}}]}},
			{},
			{concat("; ", [
				`warning spec.subsets.0.labels: no pod in namespace "shop" matches app=cart,v=2`,
				`the nearest is Deployment "cart", which has no label v`,
			])},
		],
	}
	request := scene.request("networking.istio.io/v1", "DestinationRule", fields)
	inventory := scene.inventory(more)

	got := dangling_destinationrule.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
