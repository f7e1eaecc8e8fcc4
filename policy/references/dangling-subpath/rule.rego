# METADATA
# title: subPath is no key of the ConfigMap or Secret
# description: >-
#   The kubelet mounts an empty directory where the file should be. It is an error when the volume has a file that
#   nothing mounts, and a warning otherwise, as the file may be meant to be optional.
# custom:
#   severity: error
#   kinds: [Workload]
#   needs: [ConfigMap]
#   when: [subPath]
#   remedy: Use one of the volume's keys, or one of the paths under its `items`.
package policy.dangling_subpath

import data.lib.facts
import data.lib.references
import data.lib.relations
import data.lib.spelling
import data.lib.wording
import data.lib.workloads

findings contains references.contradicted(object.union({"msg": msg, "path": path}, mended), source.link, doubts) if {
	some container in workloads.containers
	some position, mount in container.spec.volumeMounts
	wanted := split(trim_prefix(mount.subPath, "./"), "/")[0]
	not regex.match(`^(\.?|\.\..*)$`, wanted)
	source := _sources[mount.name][0]
	not wanted in source.files
	not facts.unfilled(mount.subPath)
	not facts.any_unfilled(source.files)

	doubts := [source | count(source.files - _mounted(mount.name)) == 0]
	path := array.concat(container.path, ["volumeMounts", position, "subPath"])
	slips := spelling.slips(mount.subPath, spelling.comparable(mount.subPath, source.files))
	mended := {"replacement": file | [file] := [file | some file, "typo" in slips]}
	msg := sprintf("the volume of %s has no file %q; %s", [
		wording.ref(source.link, input.namespace), wanted,
		references.alternatives({"sort": "key", "value": wanted}, {"data": {file: "" | some file in source.files}}),
	])
}

# Each volume whose files are known, by name: [{"link", "files"}].
_sources := object.union_n([{volume.name: [{"link": link, "files": _files(volume[field], link)}]} |
	some link in relations.links
	link.relation == "mounts"
	not link.optional
	[position, field, _] := array.slice(link.path, count(workloads.pod.spec_path) + 1, count(link.path))
	field in {"configMap", "secret"}
	not link.part
	volume := workloads.pod.spec.volumes[position]
])

_files(source, link) := {split(trim_prefix(item.path, "./"), "/")[0] | some item in source.items} if {
	source.items[0]
} else := references.keys_of(resource) if {
	resource := references.contents_of(link)
	not references.is_filled_in(link, resource)
}

_mounted(name) := {mount.subPath | some container in workloads.containers; some mount in container.spec.volumeMounts; mount.name == name}
