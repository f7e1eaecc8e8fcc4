package policy.config_data_test

import data.policy.config_data

_valid := {
	"apiVersion": "v1",
	"kind": "ConfigMap",
	"metadata": {"name": "shop"},
	"data": {"app.conf": "debug = false"},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"slash in a key": [{"data": {"conf.d/app.conf": "debug = false"}}, {["data", "conf.d/app.conf"]}],
		"in both maps": [{"binaryData": {"app.conf": "YQ=="}}, {["binaryData", "app.conf"]}],
		"Secret": [{"kind": "Secret", "stringData": {"a:b": "c"}}, {["stringData", "a:b"]}],
	}

	got := config_data.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}

test_size_counts_bytes if {
	half := replace(sprintf("%262144s", [""]), " ", "é")
	fits := {"kind": "Secret", "stringData": {"a": half}, "data": {"b": base64.encode(half)}}

	config_data.findings == set() with input.object as fits
	got := config_data.findings with input.object as object.union(fits, {"stringData": {"c": "x"}})
	{finding.msg | some finding in got} == {"the values take 1048577 bytes, but may take at most 1048576"}
}
