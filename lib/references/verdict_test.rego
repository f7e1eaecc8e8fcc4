package lib.references_test

import data.lib.references
import data.lib.scene_test as scene

_chart := {"suppliers": [{"namespace": "shop", "values": "cache", "gap": "a chart"}]}

_base := {"suppliers": [{"namespace": "*", "values": "", "gap": "example.com/crds", "upstream": true}]}

_reader(name) := {"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [{"envFrom": [{"configMapRef": {"name": name}}]}]}}

_in_use := {"v1": {"Pod": {"other": _reader("settings")}}}

_outcomes(findings) := [object.get(finding, "gap", object.get(finding, "severity", "error")) | some finding in findings]

_beside(key) := {"beside": {"named": {key: {"kind": "ConfigMap", "name": "a", "set": "other"}}}}

test_an_absent_config_map[name] if {
	some name, [wanted, known, more, want] in {
		"nothing is near": ["flags", {}, {}, ["warning"]],
		"a typo from an unused one": ["setings", {}, {}, ["error"]],
		"a word from an unused one": ["cart-settings", {}, {}, ["error"]],
		"a sibling of an unused one": ["settings-2", {}, {}, ["warning"]],
		"a typo from one in use": ["setings", {}, _in_use, ["warning"]],
		"a typo from one that an operator reads": ["setings", {}, {"a.example/v1": {"Cache": {"hot": _cache}}}, ["warning"]],
		"a chart could supply it": ["flags", _chart, {}, ["a chart"]],
		"and a typo is near": ["setings", _chart, _in_use, ["warning"]],
		"and one in use has a word less": ["cart-settings", _chart, _in_use, ["a chart"]],
		"a chart of another namespace": ["setings", {"suppliers": [{"namespace": "ops", "values": "a", "gap": "a chart"}]}, {}, ["error"]],
		"a part failed to load": ["flags", {"suppliers": [{"namespace": "*", "values": "", "gap": ""}]}, {}, ["warning"]],
		"another unit's remote base": ["flags", _base, {}, ["warning"]],
		"and a typo from an unused one": ["setings", _base, {}, ["error"]],
		"a neighbouring set has it": ["flags", _beside("ConfigMap/shop/flags"), {}, []],
		"and a typo is near, too": ["setings", _beside("ConfigMap/shop/setings"), {}, ["warning"]],
		"one whose name is filled in later": ["db-north", {}, {"v1": {"ConfigMap": {"db-${REGION}": {}}}}, []],
	}
	request := object.union(scene.request("v1", "Pod", _reader(wanted)), known)
	inventory := scene.inventory(more)

	got := references.findings_of({"env from"}) with input as request with data.inventory as inventory
	_outcomes(got) == want
}

_cache := {"apiVersion": "a.example/v1", "kind": "Cache", "spec": {"tuning": {"configMapName": "settings"}}}

test_a_namespace_that_a_build_founds_is_whole[name] if {
	some name, [founded, want] in {"founded": [{"shop": true}, ["error"]], "not": [{}, ["warning"]]}
	request := object.union(scene.request("v1", "Service", {"spec": {"selector": {"app": "db"}}}), {"founded": founded})

	got := references.unselected("selects") with input as request with data.inventory as {"namespace": {"shop": {}}}
	_outcomes(got) == want
}

test_the_name_that_was_meant[name] if {
	some name, [wanted, known, more, want] in {
		"a typo": ["setings", {}, _in_use, ["settings"]],
		"a typo, of an unused one, beside a chart": ["setings", _chart, {}, ["settings"]],
		"a typo, of one in use, beside a chart": ["setings", _chart, _in_use, []],
		"a word, of an unused one": ["cart-settings", {}, {}, ["settings"]],
		"a word, of one in use": ["cart-settings", {}, _in_use, []],
		"two are as near": ["setings", {}, {"v1": {"ConfigMap": {"sotings": {}}}}, []],
		"a generated name": ["web-flags", {}, {"v1": {"ConfigMap": {"web-flags-7h8k9f2g6t": {}}}}, []],
	}
	request := object.union(scene.request("v1", "Pod", _reader(wanted)), known)
	inventory := scene.inventory(more)

	got := references.findings_of({"env from"}) with input as request with data.inventory as inventory
	[count(got), [finding.replacement | some finding in got]] == [1, want]
}
