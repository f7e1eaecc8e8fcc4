# METADATA
# title: Change that a PersistentVolumeClaim cannot take
# description: >-
#   A bound claim can grow, if its StorageClass allows expansion, and can change its VolumeAttributesClass. The API server
#   refuses to shrink it, or to change anything else in its spec.
# custom:
#   severity: error
#   kinds: [PersistentVolumeClaim]
#   needs: [StorageClass]
#   remedy: Undo the change. Or add a claim under a new name and copy the data, since deleting this one may delete its volume.
package policy.claim_update

import data.lib.fields
import data.lib.inventory
import data.lib.quantities
import data.lib.updates

_size := ["spec", "resources", "requests", "storage"]

_annotation := ["metadata", "annotations", "volume.beta.kubernetes.io/storage-class"]

_old_size := object.get(updates.before, _size, null)

_new_size := object.get(updates.after, _size, null)

findings contains {"msg": sprintf("a claim cannot shrink, and this takes it from %s to %s", [_old_size, _new_size]), "path": _size} if {
	quantities.value(_new_size) < quantities.value(_old_size)
}

findings contains {"msg": "a claim without a StorageClass cannot grow", "path": _size} if {
	_grows
	_class == ""
}

findings contains {
	"msg": sprintf("the claim cannot grow, since StorageClass %q does not allow expansion", [_class]),
	"path": _size,
	"remedy": "Set `allowVolumeExpansion: true` in the StorageClass, if its driver can expand volumes.",
	"related": [class],
} if {
	_grows
	class := inventory.find("", "storage.k8s.io/StorageClass", _class)
	not inventory.resolve(class).allowVolumeExpansion
}

findings contains updates.refusal(paths, "only the size and the attributes class of a claim can be changed") if {
	paths := [path | some path in updates.changes(["spec"]); not _allowed(path)]
}

findings contains updates.refusal(updates.changes(_annotation), "the class of a claim cannot be changed") if not _class_moves_to_field

# The cluster has most likely filled these in.
findings contains fields.warning(fields.fault(path, "can be added only if it is the one that the claim already has")) if {
	some field in ["storageClassName", "volumeName"]
	path := ["spec", field]
	_is_added(path)
	[field, object.get(updates.before, _annotation, null)] != ["storageClassName", updates.after.spec[field]]
}

findings contains fields.warning({"msg": "volumeAttributesClassName cannot be removed once it has taken effect", "path": path}) if {
	path := ["spec", "volumeAttributesClassName"]
	fields.is_set(updates.before.spec, path[1])
	not fields.is_set(updates.after.spec, path[1])
}

_grows if quantities.value(_new_size) > quantities.value(_old_size)

_class := object.get(updates.after, _annotation, object.get(updates.after.spec, "storageClassName", null))

_is_added(path) if {
	path in updates.changes(path)
	object.get(updates.before, path, null) == null
}

_allowed(path) if path in {_size, ["spec", "volumeAttributesClassName"]}

_allowed(["spec", "volumeName"]) if _is_added(["spec", "volumeName"])

_allowed(["spec", "storageClassName"]) if {
	_is_added(["spec", "storageClassName"])
	object.get(updates.before, _annotation, updates.after.spec.storageClassName) == updates.after.spec.storageClassName
}

_class_moves_to_field if {
	_is_added(["spec", "storageClassName"])
	updates.before.metadata.annotations[_annotation[2]] == updates.after.spec.storageClassName
	_class == updates.after.spec.storageClassName
}
