package lib.claims_test

import data.lib.claims

test_flagged_paths[name] if {
	claim := {"kind": "PersistentVolumeClaim", "name": "a"}
	some name, [change, want] in {
		"valid": [{"storageClassName": "", "dataSource": claim, "dataSourceRef": claim}, set()],
		"half a gigabyte": [{"resources": {"requests": {"storage": "0.5Gi"}}}, set()],
		"no size": [{"resources": {"requests": {"storage": "0Gi"}}}, {["resources", "requests", "storage"]}],
		"no mode": [{"accessModes": []}, {["accessModes"]}],
		"exclusive mode": [{"accessModes": ["ReadWriteOncePod", "ReadOnlyMany"]}, {["accessModes"]}],
		"no group": [{"dataSourceRef": {"kind": "VolumeSnapshot", "name": "a"}}, {["dataSourceRef", "kind"]}],
		"two sources": [{"dataSource": claim, "dataSourceRef": object.union(claim, {"name": "b"})}, {["dataSource"]}],
	}
	spec := object.union({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}, change)

	{finding.path | some finding in claims.check(spec, [])} == want
}
