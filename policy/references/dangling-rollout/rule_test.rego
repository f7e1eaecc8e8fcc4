package policy.dangling_rollout_test

import data.lib.scene_test as scene
import data.policy.dangling_rollout

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [
			{"spec": {
				"workloadRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "cart"},
				"strategy": {"blueGreen": {"activeService": "cart"}},
			}},
			{},
			set(),
		],
		"Service": [
			{"spec": {"strategy": {"canary": {"pingPong": {"pingService": "ping"}}}}},
			{},
			{`spec.strategy.canary.pingPong.pingService: Service "ping" is not in namespace "shop"`},
		],
		"workload": [
			{"spec": {"workloadRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "db"}}},
			{},
			{`spec.workloadRef.name: Deployment "db" is not in namespace "shop"`},
		],
		"Ingress": [
			{"spec": {"strategy": {"canary": {"trafficRouting": {"alb": {"ingress": "edge"}}}}}},
			{},
			{`warning spec.strategy.canary.trafficRouting.alb.ingress: Ingress "edge" is not in namespace "shop"`},
		],
		"analysis": [
			{"spec": {"strategy": {"canary": {"analysis": {"templates": [{"templateName": "ok"}]}}}}},
			{},
			{`warning spec.strategy.canary.analysis.templates.0.templateName: AnalysisTemplate "ok" is not in namespace "shop"`},
		],
	}
	request := scene.request("argoproj.io/v1alpha1", "Rollout", fields)
	inventory := scene.inventory(more)

	got := dangling_rollout.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
