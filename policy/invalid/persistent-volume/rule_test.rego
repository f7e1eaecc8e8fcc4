package policy.persistent_volume_test

import data.lib.podspec_test as fixtures
import data.policy.persistent_volume

valid := {"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"]}

test_flagged_paths[name] if {
	some name, [given, want] in {
		"valid": [{"hostPath": {"path": "/a"}}, []],
		"no source": [{}, ["spec"]],
		"two sources": [{"hostPath": {"path": "/a"}, "nfs": {"server": "a", "path": "/"}}, ["nfs"]],
		"no size": [{"hostPath": {"path": "/a"}, "capacity": {"storage": "0Gi"}}, ["capacity.storage"]],
		"other capacity": [{"hostPath": {"path": "/a"}, "capacity": {"cpu": 1}}, ["capacity.cpu"]],
		"no access": [{"hostPath": {"path": "/a"}, "accessModes": []}, ["accessModes"]],
		"recycled root": [
			{"hostPath": {"path": "//."}, "persistentVolumeReclaimPolicy": "Recycle"},
			["persistentVolumeReclaimPolicy"],
		],
		"local anywhere": [{"local": {"path": "/a"}}, ["nodeAffinity"]],
		"no node terms": [
			{"local": {"path": "/a"}, "nodeAffinity": {"required": {}}},
			["nodeAffinity.required.nodeSelectorTerms"],
		],
		"no handle": [{"csi": {"driver": "a"}}, ["csi.volumeHandle"]],
		"secret anywhere": [
			{"csi": {"driver": "a", "volumeHandle": "b", "nodeExpandSecretRef": {"name": "c"}}},
			["csi.nodeExpandSecretRef.namespace"],
		],
		"attributes without CSI": [
			{"hostPath": {"path": "/a"}, "volumeAttributesClassName": "a"},
			["volumeAttributesClassName"],
		],
		"no logical unit": [{"fc": {"targetWWNs": ["a"]}}, ["fc.lun"]],
	}
	resource := {"metadata": {"name": "disk"}, "spec": object.union(valid, given)}

	got := persistent_volume.findings with input.object as resource
	fixtures.places(got) == want
}
