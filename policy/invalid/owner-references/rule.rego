# METADATA
# title: Owner reference is incomplete or contradictory
# description: An owner is named by apiVersion, kind, name and uid, and only one owner can be the controller.
# custom:
#   severity: error
#   kinds: [Any]
#   when: [ownerReferences]
#   remedy: Remove the reference, since a uid is known only in a cluster, or complete it.
package policy.owner_references

import data.lib.fields

_path := ["metadata", "ownerReferences"]

findings contains finding if {
	some finding in fields.check(input.object.metadata.ownerReferences, _path, {"items": {
		"required": ["apiVersion", "kind", "name", "uid"],
		"fields": {"apiVersion": {"format": "api_version"}},
	}})
}

findings contains fields.fault(array.concat(_path, [position]), "names an Event, which can own nothing") if {
	some position, owner in input.object.metadata.ownerReferences
	[owner.apiVersion, owner.kind] == ["v1", "Event"]
}

# The server drops exact repeats before it counts.
findings contains fields.fault(path, "is true, but an earlier owner is the controller already") if {
	controllers := [owner | some owner in input.object.metadata.ownerReferences; owner.controller == true]
	some position, owner in input.object.metadata.ownerReferences
	owner.controller == true
	owner != controllers[0]
	path := array.concat(_path, [position, "controller"])
}
