package policy.volume_files_test

import data.lib.podspec_test as fixtures
import data.policy.volume_files

test_template[name] if {
	some name, [spec, want] in {
		"valid": [{"volumes": [{"secret": {"items": [{"key": "a", "path": "a/..b"}]}}]}, []],
		"no key": [{"volumes": [{"secret": {"items": [{"path": "a"}]}}]}, ["volumes.0.secret.items.0.key"]],
		"reserved path": [
			{"volumes": [{"configMap": {"items": [{"key": "a", "path": "..data"}]}}]},
			["volumes.0.configMap.items.0.path"],
		],
		"no reference": [
			{"volumes": [{"downwardAPI": {"items": [{"path": "a"}]}}]},
			["volumes.0.downwardAPI.items.0"],
		],
		"field for variables only": [
			{"volumes": [{
				"downwardAPI": {"items": [{"path": "a", "fieldRef": {"fieldPath": "spec.nodeName"}}]},
			}]},
			["volumes.0.downwardAPI.items.0.fieldRef.fieldPath"],
		],
	}

	got := volume_files.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
