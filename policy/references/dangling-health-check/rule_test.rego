package policy.dangling_health_check_test

import data.lib.scene_test as scene
import data.policy.dangling_health_check

_check := {"apiVersion": "apps/v1", "kind": "Deployment", "name": "cart", "namespace": "shop"}

_cases := {
	"there": [{"spec": {"healthChecks": [_check]}}, {}, set()],
	"misspelt": [
		{"spec": {"healthChecks": [object.union(_check, {"name": "carts"})]}}, {},
		{`spec.healthChecks.0.name: Deployment "carts" is not in namespace "shop"; did you mean "cart"?`},
	],
	"ignored for wait": [{"spec": {"wait": true, "healthChecks": [object.union(_check, {"name": "carts"})]}}, {}, set()],
}

test_findings[name] if {
	some name, [fields, more, want] in _cases
	request := scene.request("kustomize.toolkit.fluxcd.io/v1", "Kustomization", fields)
	inventory := scene.inventory(more)

	got := dangling_health_check.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
