package policy.volume_claim_test

import data.policy.volume_claim

_valid := {
	"apiVersion": "v1",
	"kind": "PersistentVolumeClaim",
	"metadata": {"name": "shop"},
	"spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"abbreviated mode": [{"spec": {"accessModes": ["RWO"]}}, {["spec", "accessModes", 0]}],
		"dropped source": [{"spec": {"dataSource": {"kind": "Backup"}}}, set()],
		"source without a name": [
			{"spec": {"dataSource": {"kind": "PersistentVolumeClaim"}}},
			{["spec", "dataSource", "name"]},
		],
		"empty template": [
			{
				"kind": "StatefulSet",
				"spec": {"volumeClaimTemplates": [{"spec": {"accessModes": ["ReadWriteOnce"]}}]},
			},
			{
				["spec", "volumeClaimTemplates", 0, "metadata", "name"],
				["spec", "volumeClaimTemplates", 0, "spec", "resources", "requests", "storage"],
			},
		],
	}

	got := volume_claim.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
