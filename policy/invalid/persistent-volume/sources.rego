package policy.persistent_volume

import data.lib.fields
import data.lib.podspec

findings contains fields.fault(["spec"], "needs a source, such as csi, nfs, local or hostPath") if count(_given) == 0

findings contains fields.fault(["spec", _given[1]], words) if {
	count(_given) > 1
	not _escapes_count
	words := sprintf("must not be set beside %s: a volume has one source", [_given[0]])
}

findings contains finding if {
	some kind in _given
	some finding in podspec.check_source(kind, podspec.part(_volume, [kind]), _sources[kind])
}

findings contains fields.fault(["spec", "iscsi", "targetPortal"], words) if {
	_spec.iscsi.initiatorName
	count(input.object.metadata.name) + count(_spec.iscsi.targetPortal) > 63
	words := "and the volume's name may together have 63 characters at most"
}

findings contains fields.fault(["metadata", "annotations", _mount_options], words) if {
	input.object.metadata.annotations[_mount_options]
	count(_given) == 1
	_given[0] in {"csi", "fc", "flexVolume", "flocker", "hostPath", "local", "portworxVolume", "scaleIO", "storageos"}
	words := sprintf("must not be set on a %s volume: use spec.mountOptions", [_given[0]])
}

_mount_options := "volume.beta.kubernetes.io/mount-options"

_given := [kind | some kind, _ in _spec; _sources[kind]]

# The server lets a flexVolume pass beside one of the sources that it has looked at before.
_escapes_count if {
	count(_given) == 2
	_spec.flexVolume
	some kind in _given
	kind in {
		"awsElasticBlockStore", "cephfs", "cinder", "fc", "flocker", "gcePersistentDisk",
		"glusterfs", "hostPath", "iscsi", "nfs", "quobyte", "rbd",
	}
}

_sources := object.union(object.remove(podspec.volume_sources, _only_in_pods), _unlike_pods)

_only_in_pods := ["configMap", "gitRepo", "persistentVolumeClaim", "secret"]

# A PersistentVolume has no namespace, so what it refers to names one.
_unlike_pods := {
	"azureFile": {"fields": {"secretNamespace": {"avoid": [`^$`, "must not be empty"], "pointer": true}}},
	"cinder": {"fields": {"secretRef": {"required": ["name", "namespace"]}}},
	"csi": {
		"required": ["driver", "volumeHandle"],
		"fields": {
			"controllerExpandSecretRef": _secret,
			"controllerPublishSecretRef": _secret,
			"nodeExpandSecretRef": _secret,
			"nodePublishSecretRef": _secret,
		},
	},
	"glusterfs": {"fields": {"endpointsNamespace": {"format": "dns_label", "pointer": true}}},
	"iscsi": {"fields": {"secretRef": {"required": ["name"]}}},
	"local": {"required": ["path"], "fields": {"path": podspec.no_backsteps}},
	"storageos": {"fields": {"secretRef": {"required": ["name", "namespace"]}}},
}

_secret := {
	"required": ["name", "namespace"],
	"fields": {"name": {"format": "dns_subdomain"}, "namespace": {"format": "dns_label"}},
}
