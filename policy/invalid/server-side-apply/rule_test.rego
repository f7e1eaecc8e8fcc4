package policy.server_side_apply_test

import data.lib.fixtures_test as fixtures
import data.lib.scene_test as scene
import data.policy.server_side_apply

_env := {"env": [{"name": "MODE"}, {"name": "MODE"}]}

_twice(what) := sprintf("%s is listed twice, which the server refuses, since Flux applies server-side", [what])

test_findings[name] if {
	some name, [container, method, want] in {
		"a variable": [
			_env, "server-side",
			{_twice(`spec.containers.0.env.1.name: the variable MODE of container "app"`)},
		],
		"a port": [
			{"ports": [{"containerPort": 53}, {"containerPort": 53, "protocol": "UDP"}, {"containerPort": 53, "protocol": "TCP"}]}, "server-side",
			{_twice(`spec.containers.0.ports.2.containerPort: the port 53/TCP of container "app"`)},
		],
		"client-side": [_env, "client-side", set()],
		"not known": [_env, "", set()],
	}
	request := object.union(fixtures.request(fixtures.pod_with(container), {}), {"applier": "flux", "method": method})

	got := server_side_apply.findings with input as request
	scene.lines(got) == want
}

test_an_object_chooses_for_itself_under_argo_cd[option] if {
	some option, [method, want] in {
		"Prune=false, ServerSideApply=true": ["client-side", 1],
		"ServerSideApply=false": ["server-side", 0],
		"Replace=true": ["server-side", 0],
	}
	pod := object.union(fixtures.pod_with(_env), {"metadata": {"annotations": {"argocd.argoproj.io/sync-options": option}}})
	request := object.union(fixtures.request(pod, {}), {"applier": "argocd", "method": method})

	got := server_side_apply.findings with input as request
	count(got) == want
}
