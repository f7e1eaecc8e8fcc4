package policy.non_existent_volume_claim_test

import data.lib.scene_test as scene
import data.policy.non_existent_volume_claim

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [
			{"spec": {"volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "uploads"}}]}},
			{},
			set(),
		],
		"from a claim template": [
			{"spec": {"volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "data-db-0"}}]}},
			{"apps/v1": {"StatefulSet": {"db": {"spec": {"volumeClaimTemplates": [{"metadata": {"name": "data"}}]}}}}},
			set(),
		],
		"absent": [
			{"spec": {"volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "data"}}]}},
			{},
			{`warning spec.volumes.0.persistentVolumeClaim.claimName: PersistentVolumeClaim "data" is not in namespace "shop"`},
		],
	}
	request := scene.request("v1", "Pod", fields)
	inventory := scene.inventory(more)

	got := non_existent_volume_claim.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
