package policy.secret_type_test

import data.policy.secret_type

_valid := {
	"apiVersion": "v1",
	"kind": "Secret",
	"metadata": {"name": "shop"},
	"type": "kubernetes.io/basic-auth",
	"stringData": {"username": "shop"},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"keys of another type": [
			{"type": "kubernetes.io/tls"},
			{["stringData", "tls.crt"], ["stringData", "tls.key"]},
		],
		"keys in both maps": [
			{"type": "kubernetes.io/tls", "data": {"tls.crt": ""}, "stringData": {"tls.key": "a"}},
			set(),
		],
		"not JSON": [{"type": "kubernetes.io/dockercfg", "data": {".dockercfg": "YQ=="}}, {["data", ".dockercfg"]}],
		"JSON": [{"type": "kubernetes.io/dockercfg", "data": {".dockercfg": "e30="}}, set()],
		"encrypted": [
			{"type": "kubernetes.io/dockercfg", "stringData": {".dockercfg": "ENC[AES256_GCM,data:YQ==]"}},
			set(),
		],
	}

	got := secret_type.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
