package policy.immutable_field

import data.lib.updates
import data.lib.versions

# The changes that the server lets through in a field that is otherwise fixed.
_allowed(["spec", "volumeAttributesClassName"]) if updates.after.spec.volumeAttributesClassName

_allowed(path) if {
	updates.within(path, ["spec", "csi", "controllerExpandSecretRef"])
	updates.before.spec.csi
	not updates.before.spec.csi.controllerExpandSecretRef
}

_allowed(path) if {
	updates.within(path, ["spec", "nodeAffinity"])
	path[count(path) - 1] == "key"
	[old, new] := [object.get(side, path, "") | some side in [updates.before, updates.after]]
	_stable_labels[old] == new
}

_allowed(path) if {
	updates.within(path, ["spec", "scopes"])
	{scope | some scope in updates.before.spec.scopes} == {scope | some scope in updates.after.spec.scopes}
}

# The server fills each of these in from the other, and that one stays.
_allowed(["spec", field]) if {
	field in {"podCIDR", "podCIDRs"}
	not updates.after.spec[field]
}

# A range of a second family may be added.
_allowed(["spec", "cidrs"]) if {
	[first] := updates.before.spec.cidrs
	updates.after.spec.cidrs[0] == first
}

# A node's drivers may come and go, but not change.
_allowed(path) if {
	updates.within(path, ["spec", "drivers"])
	count(_changed_drivers) == 0
}

_changed_drivers contains old.name if {
	free := ["allocatable" | versions.has("CSINode volume counts change")]
	some old in updates.before.spec.drivers
	some driver in updates.after.spec.drivers
	driver.name == old.name
	object.remove(driver, free) != object.remove(old, free)
}

_stable_labels := {
	"beta.kubernetes.io/arch": "kubernetes.io/arch",
	"beta.kubernetes.io/instance-type": "node.kubernetes.io/instance-type",
	"beta.kubernetes.io/os": "kubernetes.io/os",
	"failure-domain.beta.kubernetes.io/region": "topology.kubernetes.io/region",
	"failure-domain.beta.kubernetes.io/zone": "topology.kubernetes.io/zone",
}
