package policy.rollout_mismatch_test

import data.lib.scene_test as scene
import data.policy.rollout_mismatch

_lines(canary, more) := {regex.replace(line, `^spec\.strategy\.canary\.`, "") | some line in scene.lines(got)} if {
	rollout := object.union(scene.workload({"app": "cart"}, {}), {"spec": {"strategy": {"canary": canary}}})
	request := scene.request("argoproj.io/v1alpha1", "Rollout", rollout)
	inventory := scene.inventory(more)

	# regal ignore:with-outside-test-context
	got := rollout_mismatch.findings with input as request with data.inventory as inventory
}

test_services[name] if {
	some name, [selector, want] in {
		"the hash": [{"rollouts-pod-template-hash": "a"}, set()],
		"a role": [{"role": "stable"}, {`stableService: Service "cart" selects role=stable, which the pod template itself must have`}],
	}
	_lines({"stableService": "cart"}, {"v1": {"Service": {"cart": {"spec": {"selector": selector}}}}}) == want
}

test_ingresses[name] if {
	ingress := {"spec": {"rules": [{"http": {"paths": [{"backend": {"service": {"name": "root"}}}]}}]}}
	some name, [routing, want] in {
		"nginx": [
			{"nginx": {"stableIngress": "edge"}},
			{`trafficRouting.nginx.stableIngress: Ingress "edge" has no rule that routes to the Service "cart"`},
		],
		"a root Service": [{"alb": {"ingress": "edge", "rootService": "root"}}, set()],
	}
	_lines({"stableService": "cart", "trafficRouting": routing}, {"networking.k8s.io/v1": {"Ingress": {"edge": ingress}}}) == want
}

_both := [{"destination": {"host": "cart.shop.svc.cluster.local"}}, {"destination": {"host": "next"}}]

test_virtual_services[name] if {
	some name, [steered, spec, want] in {
		"the only route": [{}, {"http": [{"route": _both}]}, set()],
		"a named route": [{"routes": ["a"]}, {"http": [{"name": "a", "route": _both}, {"name": "b"}]}, set()],
		"no such route": [{"routes": ["c"]}, {"http": [{"name": "a", "route": _both}]}, {`has no http route named "c"`}],
		"which route": [{}, {"http": [{"name": "a"}, {"name": "b"}]}, {"has several http routes, and the Rollout does not say which to steer"}],
		"no routes": [{}, {"hosts": ["cart"]}, {"has no http, tcp or tls routes"}],
		"no canary": [{}, {"http": [{"route": [_both[0]]}]}, {`has no destination with the host "next" in its steered http route`}],
		"a port": [{"tcpRoutes": [{"port": 5}]}, {"tcp": [{"match": [{"port": 5}], "route": _both}, {}]}, set()],
		"no such port": [
			{"tlsRoutes": [{"port": 6}]}, {"tls": [{"match": [{"port": 5}]}]},
			{"has no tls route that matches just as entry 0 does"},
		],
	}
	routing := {"istio": {"virtualService": object.union(steered, {"name": "mesh"})}}
	more := {"networking.istio.io/v1": {"VirtualService": {"mesh": {"spec": spec}}}}
	got := _lines({"stableService": "cart", "canaryService": "next", "trafficRouting": routing}, more)
	{trim_prefix(line, `trafficRouting.istio.virtualService.name: VirtualService "mesh" `) | some line in got} == want
}

_templates := {"argoproj.io/v1alpha1": {"AnalysisTemplate": {
	"asks": {"spec": {"args": [{"name": "host"}], "metrics": [{"name": "up"}]}},
	"gives": {"spec": {"args": [{"name": "host", "value": ""}]}},
	"nests": {"spec": {"templates": [{"templateName": "asks"}]}},
	"again": {"spec": {"metrics": [{"name": "up"}]}},
	"endless": {"spec": {"metrics": [{"name": "rate", "interval": "1m"}]}},
}}}

test_analyses[name] if {
	some name, [names, args, want] in {
		"given": [["asks"], [{"name": "host"}], set()],
		"given by another template": [["asks", "gives"], [], set()],
		"a template that is not there may give it": [["asks", "other"], [], set()],
		"not given": [["nests"], [], {`AnalysisTemplate "asks" needs the argument "host", which this analysis does not give`}],
		"a metric twice": [
			["asks", "again"], [{"name": "host"}],
			{`AnalysisTemplate "asks" repeats the metric "up" of AnalysisTemplate "again"`},
		],
		"endless": [
			["endless"], [],
			{`AnalysisTemplate "endless" has the metric "rate" with an interval and no count, so this analysis never ends`},
		],
	}
	analysis := {"templates": [{"templateName": template} | some template in names], "args": args}
	{trim_prefix(line, "steps.0.analysis.templates: ") | some line in _lines({"steps": [{"analysis": analysis}]}, _templates)} == want
}

test_a_background_analysis_may_be_endless if _lines({"analysis": {"templates": [{"templateName": "endless"}]}}, _templates) == set()
