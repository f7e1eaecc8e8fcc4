# METADATA
# title: Change to a field that cannot be changed
# description: >-
#   The API server fixes some fields when an object is created, such as a workload's selector, a StatefulSet's claim
#   templates and a binding's role. It refuses the whole update if one differs.
# custom:
#   severity: error
#   kinds:
#     - CSIDriver
#     - CSINode
#     - CSIStorageCapacity
#     - ClusterRoleBinding
#     - ClusterTrustBundle
#     - ControllerRevision
#     - CustomResourceDefinition
#     - DaemonSet
#     - Deployment
#     - EndpointSlice
#     - Event
#     - IPAddress
#     - IngressClass
#     - LeaseCandidate
#     - Node
#     - PersistentVolume
#     - PodCertificateRequest
#     - PriorityClass
#     - ReplicaSet
#     - ResourceClaim
#     - ResourceClaimTemplate
#     - ResourceQuota
#     - ResourceSlice
#     - RoleBinding
#     - RuntimeClass
#     - Secret
#     - ServiceCIDR
#     - StatefulSet
#     - StorageClass
#     - StorageVersionMigration
#     - VolumeAttachment
#     - VolumeAttributesClass
#   remedy: Undo the change, or give the object a new name.
package policy.immutable_field

import data.lib.updates
import data.lib.versions

_kind := input.object.kind

findings contains object.union(updates.refusal(paths, sprintf("%s cannot be changed once the %s exists", [field, _kind])), _remedy) if {
	some field in _fixed
	paths := [path | some path in updates.changes(split(field, ".")); not _allowed(path)]
}

# A volume's source is whichever field of its spec is none of these.
findings contains updates.refusal(paths, "the source of a PersistentVolume cannot be changed") if {
	_kind == "PersistentVolume"
	paths := [path | some path in updates.changes(["spec"]); not path[1] in _beside_the_source; not _allowed(path)]
}

findings contains {"msg": "the parameters of a StorageClass cannot be changed, not even from none to {}", "path": ["parameters"]} if {
	_kind == "StorageClass"
	updates.before
	not versions.has("empty class parameters are none")
	input.object.parameters == {}
	not input.oldObject.parameters
}

_fixed contains field if some field in _always[_kind]

_fixed contains field if {
	some field in _once_set[_kind]
	object.get(updates.before, split(field, "."), null) != null
}

_fixed contains field if {
	input.object.apiVersion == "events.k8s.io/v1"
	some field in ["action", "eventTime", "note", "reason", "regarding", "related", "reportingController", "reportingInstance", "type"]
}

_fixed contains "spec.revisionHistoryLimit" if {
	_kind == "StatefulSet"
	not versions.has("StatefulSet history limit changes")
}

_fixed contains field if {
	_kind == "CSIDriver"
	not versions.has("CSIDriver pod settings change")
	some field in ["spec.fsGroupPolicy", "spec.podInfoOnMount"]
}

_always := {
	"CSIDriver": ["spec.attachRequired", "spec.volumeLifecycleModes"],
	"CSINode": ["spec.drivers"],
	"CSIStorageCapacity": ["nodeTopology", "storageClassName"],
	"ClusterRoleBinding": ["roleRef"],
	"ClusterTrustBundle": ["spec.signerName"],
	"ControllerRevision": ["data"],
	"CustomResourceDefinition": ["spec.scope", "spec.names.kind"],
	"DaemonSet": ["spec.selector"],
	"Deployment": ["spec.selector"],
	"EndpointSlice": ["addressType"],
	"IPAddress": ["spec.parentRef"],
	"IngressClass": ["spec.controller"],
	"LeaseCandidate": ["spec.leaseName"],
	"Node": ["spec.externalID"],
	"PersistentVolume": ["spec.volumeMode"],
	"PodCertificateRequest": ["spec"],
	"PriorityClass": ["value", "preemptionPolicy"],
	"ReplicaSet": ["spec.selector"],
	"ResourceClaim": ["spec"],
	"ResourceClaimTemplate": ["spec"],
	"ResourceQuota": ["spec.scopes"],
	"ResourceSlice": ["spec.driver", "spec.nodeName", "spec.pool.name"],
	"RoleBinding": ["roleRef"],
	"RuntimeClass": ["handler"],
	"Secret": ["type"],
	"ServiceCIDR": ["spec.cidrs"],
	"StatefulSet": ["spec.selector", "spec.serviceName", "spec.podManagementPolicy", "spec.volumeClaimTemplates"],
	"StorageClass": ["provisioner", "parameters", "reclaimPolicy", "volumeBindingMode"],
	"StorageVersionMigration": ["spec"],
	"VolumeAttachment": ["spec"],
	"VolumeAttributesClass": ["driverName", "parameters"],
}

_once_set := {
	"Node": ["spec.podCIDR", "spec.podCIDRs", "spec.providerID"],
	"PersistentVolume": ["spec.nodeAffinity", "spec.volumeAttributesClassName"],
}

_beside_the_source := {
	"accessModes", "capacity", "claimRef", "mountOptions", "nodeAffinity", "persistentVolumeReclaimPolicy",
	"storageClassName", "volumeAttributesClassName", "volumeMode",
}

default _remedy := {}

_remedy := {"remedy": concat(" ", [
	"Undo the change. Or run `kubectl delete statefulset --cascade=orphan` first, which keeps the pods and claims;",
	"a claim that exists must be resized by itself.",
])} if {
	_kind == "StatefulSet"
}
