# METADATA
# title: PersistentVolume is invalid
# description: >-
#   A PersistentVolume needs a size, access modes and exactly one source with the fields that it requires. A local one
#   also needs the node affinity that says where it is.
# custom:
#   severity: error
#   kinds: [PersistentVolume]
#   remedy: Correct the field. `runner explain PersistentVolume.spec` describes the choices.
package policy.persistent_volume

import data.lib.claims
import data.lib.fields
import data.lib.podspec
import data.lib.quantities
import data.lib.versions

_spec := object.get(input.object, "spec", {})

_volume := {"spec": _spec, "path": ["spec"]}

findings contains finding if some finding in podspec.check(_volume, _shape)

findings contains finding if some finding in claims.access_modes(_spec, ["spec"])

findings contains fields.fault(["spec", "capacity", "storage"], `is required: give a size, such as "1Gi"`) if {
	not _spec.capacity.storage
}

findings contains podspec.bad_value(_volume, ["capacity", "storage"], "must be greater than zero") if {
	quantities.value(_spec.capacity.storage) <= 0
}

findings contains fields.fault(["spec", "capacity", name], "must not be set: the only capacity is storage") if {
	_spec.capacity.storage
	some name, _ in object.remove(_spec.capacity, ["storage"])
}

findings contains fields.fault(["spec", "nodeAffinity"], "is required for a local volume") if {
	_spec.local
	not _spec.nodeAffinity
}

findings contains podspec.bad_value(_volume, ["persistentVolumeReclaimPolicy"], "would wipe the node's root") if {
	_spec.persistentVolumeReclaimPolicy == "Recycle"
	regex.match(`^(/\.?)+$`, _spec.hostPath.path)
}

# Earlier servers drop the field.
findings contains finding if {
	versions.has("volumeAttributesClassName")
	_spec.volumeAttributesClassName
	needs_csi := {fields.fault(["spec", "volumeAttributesClassName"], "needs a csi source") | not _spec.csi}
	some finding in (podspec.check(_volume, _attributes_class) | needs_csi)
}

_attributes_class := {"fields": {"volumeAttributesClassName": {"format": "dns_subdomain", "pointer": true}}}

_shape := {"fields": {
	"nodeAffinity": {"required": ["required"], "fields": {"required": podspec.node_selector}},
	"persistentVolumeReclaimPolicy": {"enum": ["Retain", "Delete", "Recycle"]},
	"storageClassName": {"format": "dns_subdomain"},
	"volumeMode": {"enum": ["Filesystem", "Block"], "pointer": true},
}}
