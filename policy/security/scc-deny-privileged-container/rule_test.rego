package policy.scc_deny_privileged_container_test

import data.lib.fixtures_test as fixtures
import data.policy.scc_deny_privileged_container

_params := {"allowPrivilegedContainer": true}

test_flagged_paths[name] if {
	some name, [fields, params, want] in {
		"allowed": [{"allowPrivilegedContainer": true}, {}, {["allowPrivilegedContainer"]}],
		"denied": [{"allowPrivilegedContainer": false}, {}, set()],
		"the other value": [{}, {"allowPrivilegedContainer": false}, {["allowPrivilegedContainer"]}],
	}
	request := fixtures.request(fixtures.build("SecurityContextConstraints", fields), object.union(_params, params))

	got := scc_deny_privileged_container.findings with input as request
	{finding.path | some finding in got} == want
}
