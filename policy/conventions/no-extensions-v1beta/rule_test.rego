package policy.no_extensions_v1beta_test

import data.lib.fixtures_test as fixtures
import data.policy.no_extensions_v1beta

_params := {"group": "^extensions$", "version": "v1beta.+", "kind": ""}

test_flagged_paths[name] if {
	some name, [fields, params, want] in {
		"old group": [{"apiVersion": "extensions/v1beta1", "spec": {"podSelector": {}}}, {}, {["apiVersion"]}],
		"current group": [{"spec": {"podSelector": {}}}, {}, set()],
		"group with that word in it": [{"apiVersion": "source.extensions.fluxcd.io/v1beta1"}, {}, set()],
		"core group": [{"apiVersion": "v1"}, {"group": "^$", "version": "^v1$"}, {["apiVersion"]}],
		"another kind": [{"apiVersion": "extensions/v1beta1"}, {"kind": "Ingress"}, set()],
	}
	request := fixtures.request(fixtures.build("NetworkPolicy", fields), object.union(_params, params))

	got := no_extensions_v1beta.findings with input as request
	{finding.path | some finding in got} == want
}
