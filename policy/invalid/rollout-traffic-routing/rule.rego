# METADATA
# title: Rollout uses what its traffic router does not offer
# description: >-
#   The Argo Rollouts controller marks a Rollout InvalidSpec when a router lacks its Services or targets, or a
#   setting or step needs another router.
# custom:
#   severity: error
#   kinds: [argoproj.io/Rollout]
#   when: [canary]
#   remedy: Complete `trafficRouting`, or remove what depends on it.
package policy.rollout_traffic_routing

import data.lib.fields

_canary := input.object.spec.strategy.canary

_routing := _canary.trafficRouting

_routers contains name if {
	some name, router in _routing
	is_object(router)
	[name, router] != ["plugins", {}]
}

findings contains _fault(path, "needs trafficRouting") if {
	not _routing
	some [path, feature] in _uses
	feature != "pingPong"
}

findings contains _fault(path, sprintf("works only with the routers %s", [fields.listed(able, "and")])) if {
	_routing
	some [path, feature] in _uses
	able := _able[feature]
	_routers & {name | some name in able} == set()
}

findings contains _fault([key], "is required with this traffic router") if {
	_needs_services
	some key in ["stableService", "canaryService"]
	not fields.is_set(_canary, key)
}

findings contains _fault(["dynamicStableScale"], "must not be set together with scaleDownDelaySeconds") if {
	_routing
	_canary.dynamicStableScale
	_canary.scaleDownDelaySeconds
}

findings contains _fault(["trafficRouting", "alb", "rootService"], "is required with pingPong") if {
	_canary.pingPong
	object.get(_routing.alb, "rootService", "") == ""
}

findings contains finding if {
	some finding in fields.check(_routing, ["spec", "strategy", "canary", "trafficRouting"], {"fields": {
		"alb": {"exactly_one": ["ingress", "ingresses"]},
		"istio": {"exactly_one": ["virtualService", "virtualServices"]},
		"nginx": {"exactly_one": ["stableIngress", "stableIngresses"]},
	}})
}

findings contains _fault(["steps", position, key, "name"], sprintf("%q is not in trafficRouting.managedRoutes", [name])) if {
	managed := {route.name | some route in object.get(_routing, "managedRoutes", [])}
	_routing
	some position, step in _canary.steps
	some key, route in object.filter(step, ["setHeaderRoute", "setMirrorRoute"])
	name := object.get(route, "name", "")
	not name in managed
}

# Where the Rollout uses a feature that depends on a router.
_uses contains [[key], key] if {
	some key in ["dynamicStableScale", "pingPong", "scaleDownDelaySeconds"]
	_canary[key]
}

_uses contains [["trafficRouting", "maxTrafficWeight"], "maxTrafficWeight"] if _routing.maxTrafficWeight

_uses contains [["steps", position, key], key] if {
	some position, step in _canary.steps
	some key, _ in object.filter(step, ["setCanaryScale", "setHeaderRoute", "setMirrorRoute"])
}

_uses contains [["steps", position, "experiment", "templates", index, "weight"], "weight"] if {
	some position, step in _canary.steps
	some index, template in step.experiment.templates
	template.weight
}

# Features that not every router has.
_able := {
	"maxTrafficWeight": ["nginx", "plugins"],
	"pingPong": ["alb", "istio", "plugins"],
	"setHeaderRoute": ["alb", "apisix", "istio", "plugins"],
	"setMirrorRoute": ["istio", "plugins"],
	"weight": ["alb", "istio", "smi", "plugins"],
}

_needs_services if _routers & {"ambassador", "apisix", "appMesh", "nginx", "smi", "traefik"} != set()

_needs_services if {
	_routing.alb
	not _canary.pingPong
}

_needs_services if {
	_routing.istio
	not _routing.istio.destinationRule
	not _canary.pingPong
}

_fault(path, words) := fields.fault(array.concat(["spec", "strategy", "canary"], path), words)
