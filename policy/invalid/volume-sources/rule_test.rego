package policy.volume_sources_test

import data.lib.podspec_test as fixtures
import data.policy.volume_sources

test_template[name] if {
	some name, [spec, want] in {
		"no source means emptyDir": [{"volumes": [{"name": "a"}]}, []],
		"two sources": [{"volumes": [{"name": "a", "emptyDir": {}, "secret": {"secretName": "a"}}]}, ["volumes.0"]],
		"required field": [
			{"volumes": [{"name": "a", "persistentVolumeClaim": {}}]},
			["volumes.0.persistentVolumeClaim.claimName"],
		],
		"host path": [
			{"volumes": [{"hostPath": {"path": "/a/..", "type": "directory"}}]},
			["volumes.0.hostPath.path", "volumes.0.hostPath.type"],
		],
		"size limit": [{"volumes": [{"emptyDir": {"sizeLimit": "-1Gi"}}]}, ["volumes.0.emptyDir.sizeLimit"]],
		"disk address": [
			{"volumes": [{"azureDisk": {"diskName": "a", "diskURI": "/subscriptions/a"}}]},
			["volumes.0.azureDisk.diskURI"],
		],
		"no logical unit": [{"volumes": [{"fc": {"targetWWNs": ["a"]}}]}, ["volumes.0.fc.lun"]],
		"reserved option": [
			{"volumes": [{"flexVolume": {"driver": "a", "options": {"k8s.io/a": "b"}}}]},
			["volumes.0.flexVolume.options.k8s.io/a"],
		],
		"no CHAP secret": [
			{"volumes": [{
				"iscsi": {
					"targetPortal": "a",
					"iqn": "eui.0123456789abcdef",
					"chapAuthSession": true,
				},
			}]},
			["volumes.0.iscsi.secretRef"],
		],
		"image": [{"volumes": [{"image": {}}]}, ["volumes.0.image.reference"]],
	}

	got := volume_sources.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_template_in_1_35[name] if {
	some name, [spec, want] in {
		"image": [{"volumes": [{"image": {}}]}, ["volumes.0.image.reference?"]],
	}

	got := volume_sources.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 35
	fixtures.places(got) == want
}

test_template_in_1_34[name] if {
	some name, [spec, want] in {
		"image is dropped": [{"volumes": [{"name": "a", "image": {}, "emptyDir": {}}]}, []],
	}

	got := volume_sources.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 34
	fixtures.places(got) == want
}
