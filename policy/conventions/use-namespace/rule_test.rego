package policy.use_namespace_test

import data.lib.fixtures_test as fixtures
import data.policy.use_namespace

test_flagged_paths[name] if {
	some name, [judged, want] in {
		"unset": [["Pod", {}], {["metadata", "namespace"]}],
		"its own": [["Pod", {"metadata": {"namespace": "shop"}}], set()],
		"written out": [["Service", {"metadata": {"namespace": "default"}}], {["metadata", "namespace"]}],
		"cluster-scoped": [["ClusterRole", {}], set()],
	}
	request := fixtures.request(fixtures.build(judged[0], judged[1]), {})

	got := use_namespace.findings with input as request
	{finding.path | some finding in got} == want
}
