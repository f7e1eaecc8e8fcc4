package lib.podspec

import data.lib.fields
import data.lib.versions

# The names of a StatefulSet's claim templates. Each becomes a volume, in place of any other of its name.
_claim_names contains claim.metadata.name if some claim in input.object.spec.volumeClaimTemplates

# The names of the volumes that the targeted version removes, together with their mounts.
dropped_volumes contains object.get(volume, "name", "") if {
	not versions.has("image")
	some volume in pod.spec.volumes
	volume.image
}

unchecked_volumes := _claim_names | dropped_volumes

volumes := [{"spec": volume, "path": array.concat(pod.path, ["volumes", position])} |
	some position, volume in pod.spec.volumes
	not object.get(volume, "name", "") in unchecked_volumes
]

volume_names := {object.get(volume, "name", "") | some volume in pod.spec.volumes} | _claim_names

# Whether a name is surely no volume's. One that lacks its name may be the one meant.
lacks_volume(name) if {
	name != ""
	not name in volume_names
	not "" in volume_names
	is_whole
}

# What to say of such a name.
no_such_volume := "names no volume: the pod has none" if {
	count(volume_names) == 0
} else := sprintf("names no volume: the pod has %s", [fields.listed(quoted, "and")]) if {
	quoted := [fields.shown(name) | some name in volume_names]
}

# The findings for the `items` of a configMap, secret or downwardAPI source, in a volume or in a projection.
files(source, "downwardAPI") := {finding |
	some position, _ in source.spec.items
	item := part(source, ["items", position])
	some finding in (check(item, _downward_file) | downward(item, _file_fields))
}

files(source, kind) := check(part(source, ["items"]), _key_files) if kind in {"configMap", "secret"}

_key_files := {"items": {"required": ["key", "path"], "fields": {"path": file_path}}}

_downward_file := {
	"required": ["path"],
	"exactly_one": ["fieldRef", "resourceFieldRef"],
	"fields": {"path": file_path, "resourceFieldRef": {"required": ["containerName"]}},
}

_file_fields := ["metadata.name", "metadata.namespace", "metadata.uid", "metadata.labels", "metadata.annotations"]
