package lib.references

import data.lib.index
import data.lib.inventory
import data.lib.products
import data.lib.wording

# Whether a link names a key that the one maker of its Secret certainly does not give it.
_made_without_key(link) if {
	link.part.sort == "key"
	lacks_part(link, _as_made(link))
}

_maker(link) := index.produced[link.namespace].Secret[link.name][0] if link.kind == "Secret"

_as_made(link) := {"data": {key: "" | some key in keys}} if {
	keys := products.secret_keys(inventory.resolve(_maker(link)))

	# Another may merge its keys into the same Secret.
	every other in inventory.objects(link.namespace, "external-secrets.io/ExternalSecret") {
		not _merges_into(other, link.name)
	}
}

_merges_into(resource, name) if {
	resource.spec.target.creationPolicy == "Merge"
	object.get(resource.spec.target, "name", resource.metadata.name) == name
}

_unmade_key(link) := object.union(_about(link, false), {"msg": msg, "path": link.part.path, "related": [related]}) if {
	related := object.union(_maker(link), {"msg": "makes the Secret", "path": ["metadata", "name"]})
	msg := sprintf("%s makes the Secret %q without a key %q; %s", [
		wording.ref(_maker(link), input.namespace), link.name, link.part.value, _alternatives(link.part, _as_made(link)),
	])
}
