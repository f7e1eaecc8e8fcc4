package policy.statefulset_volumeclaimtemplate_annotation_test

import data.lib.fixtures_test as fixtures
import data.policy.statefulset_volumeclaimtemplate_annotation

_params := {"annotation": "backup"}

test_flagged_paths[name] if {
	some name, [fields, want] in {
		"missing": [
			{
				"spec": {
					"volumeClaimTemplates": [
						{
							"metadata": {"name": "data"},
							"spec": {
								"accessModes": ["ReadWriteOnce"],
								"resources": {"requests": {"storage": "1Gi"}},
							},
						},
					],
				},
			},
			{["spec", "volumeClaimTemplates", 0, "metadata", "annotations"]},
		],
		"present": [
			{
				"spec": {
					"volumeClaimTemplates": [
						{
							"metadata": {"name": "data", "annotations": {"backup": "daily"}},
							"spec": {
								"accessModes": ["ReadWriteOnce"],
								"resources": {"requests": {"storage": "1Gi"}},
							},
						},
					],
				},
			},
			set(),
		],
		"empty": [
			{"spec": {"volumeClaimTemplates": [{"metadata": {"annotations": {"backup": ""}}}]}},
			{["spec", "volumeClaimTemplates", 0, "metadata", "annotations"]},
		],
	}
	request := fixtures.request(fixtures.build("StatefulSet", fields), _params)

	got := statefulset_volumeclaimtemplate_annotation.findings with input as request
	{finding.path | some finding in got} == want
}
