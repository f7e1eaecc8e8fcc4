package lib.relations

import data.lib.workloads

# The links of the judged pod.
_pod_links := union({
	{link |
		reference := workloads.containers[container].spec.env[position].valueFrom[field]
		kind := {"configMapKeyRef": "ConfigMap", "secretKeyRef": "Secret"}[field]
		key := object.get(reference, "key", "")
		path := array.concat(workloads.containers[container].path, ["env", position, "valueFrom", field])
		link := _keyed(_use("env", kind, reference, path, ["name"]), key, path)
	},
	{_use("env from", kind, reference, path, ["name"]) |
		reference := workloads.containers[container].spec.envFrom[position][field]
		kind := {"configMapRef": "ConfigMap", "secretRef": "Secret"}[field]
		path := array.concat(workloads.containers[container].path, ["envFrom", position, field])
	},
	{link |
		source := workloads.pod.spec.volumes[position][field]
		[kind, name_path] := _volume_sources[field]
		not _claimed(workloads.pod.spec.volumes[position].name)

		some link in _mounts(kind, name_path, source, array.concat(workloads.pod.spec_path, ["volumes", position, field]))
	},
	{link |
		source := workloads.pod.spec.volumes[position].projected.sources[nested][field]
		kind := {"configMap": "ConfigMap", "secret": "Secret"}[field]
		path := array.concat(workloads.pod.spec_path, ["volumes", position, "projected", "sources", nested, field])
		some link in _mounts(kind, ["name"], source, path)
	},
	{_use("pulls with", "Secret", {"name": name}, path, ["name"]) |
		name := workloads.pod.spec.imagePullSecrets[position].name
		path := array.concat(workloads.pod.spec_path, ["imagePullSecrets", position])
	},
	{_use("runs as", "ServiceAccount", {_account_field: name}, workloads.pod.spec_path, [_account_field]) |
		name := workloads.pod.spec[_account_field]
	},
})

default _account_field := "serviceAccount"

_account_field := "serviceAccountName" if workloads.pod.spec.serviceAccountName != ""

# A volume's field, to the kind that it mounts and the path to its name.
_volume_sources := {
	"azureFile": ["Secret", ["secretName"]],
	"configMap": ["ConfigMap", ["name"]],
	"csi": ["Secret", ["nodePublishSecretRef", "name"]],
	"persistentVolumeClaim": ["PersistentVolumeClaim", ["claimName"]],
	"secret": ["Secret", ["secretName"]],
}

# A StatefulSet replaces a volume that has the name of a claim template.
_claimed(name) if input.object.spec.volumeClaimTemplates[_].metadata.name == name

# The link to a mounted object, and one for each key that the volume picks.
_mounts(kind, name_path, source, path) := array.concat([link], keys) if {
	link := _use("mounts", kind, source, path, name_path)
	keys := [_keyed(link, item.key, array.concat(path, ["items", position])) | some position, item in source.items]
}

_use(relation, kind, reference, path, name_path) := {
	"relation": relation, "kind": kind, "namespace": input.namespace, "name": object.get(reference, name_path, ""),
	"path": array.concat(path, name_path), "optional": object.get(reference, "optional", false),
}

_keyed(link, key, path) := object.union(link, {"part": {"sort": "key", "value": key, "path": array.concat(path, ["key"])}})
