package policy.missing_namespace_test

import data.lib.scene_test as scene
import data.policy.missing_namespace

test_findings[name] if {
	some name, [metadata, facts, want] in {
		"none": [
			{}, {"needs_namespace": true},
			{"metadata.namespace: the object has no namespace, and without a `targetNamespace` Flux refuses it"},
		],
		"its own": [{"namespace": "shop"}, {"needs_namespace": true}, set()],
		"the deployer has one": [{}, {}, set()],
	}
	request := object.union_n([scene.request("v1", "ConfigMap", {"metadata": metadata}), {"applier": "flux"}, facts])

	got := missing_namespace.findings with input as request
	scene.lines(got) == want
}
