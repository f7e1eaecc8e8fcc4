package policy.immutable_field_test

import data.lib.updates_test as updates
import data.policy.immutable_field

_cases := {
	"a handler": [
		"RuntimeClass",
		{"handler": "a"},
		{"handler": "b"},
		["handler"],
		["error"],
	],
	"scopes in another order": [
		"ResourceQuota",
		{"spec": {"scopes": ["A", "B"]}},
		{"spec": {"scopes": ["B", "A"]}},
		["spec", "scopes", 0],
		[],
	],
	"scopes removed": [
		"ResourceQuota",
		{"spec": {"scopes": ["A"]}},
		{"spec": {}},
		["spec", "scopes"],
		["error"],
	],
	"a second range": [
		"ServiceCIDR",
		{"spec": {"cidrs": ["10.0.0.0/24"]}},
		{"spec": {"cidrs": ["10.0.0.0/24", "fd00::/108"]}},
		["spec", "cidrs"],
		[],
	],
	"a provider first set": [
		"Node",
		{"spec": {}},
		{"spec": {"providerID": "a"}},
		["spec", "providerID"],
		[],
	],
	"a provider changed": [
		"Node",
		{"spec": {"providerID": "a"}},
		{"spec": {"providerID": "b"}},
		["spec", "providerID"],
		["error"],
	],
	"a stable label": [
		"PersistentVolume",
		{"spec": {"nodeAffinity": {"key": "beta.kubernetes.io/os"}}},
		{"spec": {"nodeAffinity": {"key": "kubernetes.io/os"}}},
		["spec", "nodeAffinity", "key"],
		[],
	],
	"a driver added": [
		"CSINode",
		{"spec": {"drivers": [{"name": "a"}]}},
		{"spec": {"drivers": [{"name": "a"}, {"name": "b"}]}},
		["spec", "drivers"],
		[],
	],
	"a driver changed": [
		"CSINode",
		{"spec": {"drivers": [{"name": "a", "nodeID": "1"}]}},
		{"spec": {"drivers": [{"name": "a", "nodeID": "2"}]}},
		["spec", "drivers", 0, "nodeID"],
		["error"],
	],
}

test_severities[name] if {
	some name, [kind, before, after, changed, want] in _cases
	request := updates.request(kind, before, after, [changed])

	got := immutable_field.findings with input as request
	[object.get(finding, "severity", "error") | some finding in got] == want
}

test_history_limit_by_version[minor] if {
	request := updates.request("StatefulSet", {}, {"spec": {"revisionHistoryLimit": 1}}, [["spec", "revisionHistoryLimit"]])
	some minor, want in {32: 1, 33: 0}

	got := immutable_field.findings with input as request with data.lib.settings.kubernetes_minor as minor
	count(got) == want
}
