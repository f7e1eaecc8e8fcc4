package lib.relations

import data.lib.workloads

# The links of an object's pod.
_pod_links(resource, namespace) := {object.union({"namespace": namespace}, link) |
	pod := workloads.pod_of(resource)
	claimed := {template.metadata.name | some template in resource.spec.volumeClaimTemplates}
	some link in union({_container_links(workloads.containers_of(pod)), _volume_links(pod, claimed), _spec_links(pod)})
}

_container_links(containers) := {link |
	reference := containers[container].spec.env[position].valueFrom[field]
	kind := {"configMapKeyRef": "ConfigMap", "secretKeyRef": "Secret"}[field]
	path := array.concat(containers[container].path, ["env", position, "valueFrom", field])
	link := _keyed(_use("env", kind, reference, path, ["name"]), object.get(reference, "key", ""), path)
} | {_use("env from", kind, reference, path, ["name"]) |
	reference := containers[container].spec.envFrom[position][field]
	kind := {"configMapRef": "ConfigMap", "secretRef": "Secret"}[field]
	path := array.concat(containers[container].path, ["envFrom", position, field])
}

# A StatefulSet replaces a volume that has the name of a claim template.
_volume_links(pod, claimed) := {link |
	source := pod.spec.volumes[position][field]
	[kind, name_path] := _volume_sources[field]
	not object.get(pod.spec.volumes[position], "name", "") in claimed
	some link in _mounts(kind, name_path, source, array.concat(pod.spec_path, ["volumes", position, field]))
} | {link |
	some position, volume in pod.spec.volumes
	some nested, entry in volume.projected.sources
	some field, source in entry
	kind := {"configMap": "ConfigMap", "secret": "Secret"}[field]
	path := array.concat(pod.spec_path, ["volumes", position, "projected", "sources", nested, field])
	some link in _mounts(kind, ["name"], source, path)
}

_spec_links(pod) := union({
	{_use("pulls with", "Secret", {"name": name}, path, ["name"]) |
		name := pod.spec.imagePullSecrets[position].name
		path := array.concat(pod.spec_path, ["imagePullSecrets", position])
	},
	{_use("runs as", "ServiceAccount", {field: name}, pod.spec_path, [field]) |
		field := _account_field(pod)
		name := pod.spec[field]
	},
	{_link(_class("PriorityClass", []), array.concat(pod.spec_path, ["priorityClassName"]), name, "") | name := pod.spec.priorityClassName},
})

_account_field(pod) := "serviceAccountName" if {
	pod.spec.serviceAccountName != ""
} else := "serviceAccount"

# A volume's field, to the kind that it mounts and the path to its name.
_volume_sources := {
	"azureFile": ["Secret", ["secretName"]],
	"configMap": ["ConfigMap", ["name"]],
	"csi": ["Secret", ["nodePublishSecretRef", "name"]],
	"persistentVolumeClaim": ["PersistentVolumeClaim", ["claimName"]],
	"secret": ["Secret", ["secretName"]],
}

# The link to a mounted object, and one for each key that the volume picks.
_mounts(kind, name_path, source, path) := array.concat([link], keys) if {
	link := _use("mounts", kind, source, path, name_path)
	keys := [_keyed(link, item.key, array.concat(path, ["items", position])) | some position, item in source.items]
}

_use(relation, kind, reference, path, name_path) := {
	"relation": relation, "kind": kind, "name": object.get(reference, name_path, ""),
	"path": array.concat(path, name_path), "optional": object.get(reference, "optional", false),
}

_keyed(link, key, path) := object.union(link, {"part": {"sort": "key", "value": key, "path": array.concat(path, ["key"])}})
