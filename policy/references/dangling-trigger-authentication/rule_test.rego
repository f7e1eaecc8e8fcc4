package policy.dangling_trigger_authentication_test

import data.lib.scene_test as scene
import data.policy.dangling_trigger_authentication

_queue := {"keda.sh/v1alpha1": {"TriggerAuthentication": {"queue": {}}}}

_cases := {
	"there": [{"spec": {"triggers": [{"authenticationRef": {"name": "queue"}}]}}, _queue, set()],
	"misspelt": [
		{"spec": {"triggers": [{"authenticationRef": {"name": "qeue"}}]}}, _queue,
		{`spec.triggers.0.authenticationRef.name: TriggerAuthentication "qeue" is not in namespace "shop"; did you mean "queue"?`},
	],
	"a key": [
		{"kind": "TriggerAuthentication", "spec": {"secretTargetRef": [{"name": "login", "key": "password"}]}}, {},
		{`spec.secretTargetRef.0.key: Secret "login" has no key "password"; it has user`},
	],
}

test_findings[name] if {
	some name, [fields, more, want] in _cases
	request := scene.request("keda.sh/v1alpha1", "ScaledObject", fields)
	inventory := scene.inventory(more)

	got := dangling_trigger_authentication.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
