package policy.misspelt_namespace_test

import data.lib.scene_test as scene
import data.policy.misspelt_namespace

test_findings[name] if {
	inventory := object.union(scene.inventory({}), {"cluster": {"v1": {"Namespace": {"shop": {}}}}})
	some name, [namespace, want] in {
		"defined": ["shop", set()],
		"misspelt": ["shpo", {`warning metadata.namespace: Namespace "shpo" is not in the set; did you mean "shop"?`}],
		"a sibling": ["shop2", set()],
		"another stage": ["shop-dev", set()],
		"made elsewhere": ["billing", set()],
	}
	request := object.union(scene.request("v1", "ConfigMap", {}), {"namespace": namespace, "whole": true})

	got := misspelt_namespace.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
