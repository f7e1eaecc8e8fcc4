package policy.dnsconfig_options_test

import data.lib.fixtures_test as fixtures
import data.policy.dnsconfig_options

_params := {"key": "ndots", "value": "2"}

test_flagged_paths[name] if {
	some name, [spec, params, want] in {
		"none": [{}, {}, {["spec", "dnsConfig", "options"]}],
		"set": [{"dnsConfig": {"options": [{"name": "ndots", "value": "2"}]}}, {}, set()],
		"another value": [
			{"dnsConfig": {"options": [{"name": "ndots", "value": "5"}]}},
			{},
			{["spec", "dnsConfig", "options"]},
		],
		"option without a value": [
			{"dnsConfig": {"options": [{"name": "edns0"}]}},
			{"key": "edns0", "value": ""},
			set(),
		],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), object.union(_params, params))

	got := dnsconfig_options.findings with input as request
	{finding.path | some finding in got} == want
}
