package policy.volume_file_modes_test

import data.lib.podspec_test as fixtures
import data.policy.volume_file_modes

test_template[name] if {
	some name, [spec, want] in {
		"valid": [{"volumes": [{"secret": {"defaultMode": 511, "items": [{"mode": 0}]}}]}, []],
		"decimal": [{"volumes": [{"secret": {"defaultMode": 644}}]}, ["volumes.0.secret.defaultMode"]],
		"item": [{"volumes": [{"configMap": {"items": [{"mode": -1}]}}]}, ["volumes.0.configMap.items.0.mode"]],
		"projection": [
			{
				"volumes": [{"projected": {"sources": [{"secret": {"items": [{"mode": 512}]}}]}}],
			},
			["volumes.0.projected.sources.0.secret.items.0.mode"],
		],
	}

	got := volume_file_modes.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
