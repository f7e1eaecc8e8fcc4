package lib.relations

import data.lib.workloads

links contains link if {
	some container in workloads.containers
	some position, variable in container.spec.env
	some field, reference in variable.valueFrom
	kind := {"configMapKeyRef": "ConfigMap", "secretKeyRef": "Secret"}[field]

	path := array.concat(container.path, ["env", position, "valueFrom", field])
	link := {
		"relation": "env", "kind": kind, "namespace": input.namespace, "name": reference.name,
		"path": array.concat(path, ["name"]), "optional": object.get(reference, "optional", false),
		"part": {"sort": "key", "value": object.get(reference, "key", ""), "path": array.concat(path, ["key"])},
	}
}

links contains link if {
	some container in workloads.containers
	some position, source in container.spec.envFrom
	some field, reference in source
	kind := {"configMapRef": "ConfigMap", "secretRef": "Secret"}[field]

	link := {
		"relation": "env from", "kind": kind, "namespace": input.namespace, "name": reference.name,
		"path": array.concat(container.path, ["envFrom", position, field, "name"]),
		"optional": object.get(reference, "optional", false),
	}
}

links contains link if {
	some position, volume in workloads.pod.spec.volumes
	some field, source in volume
	[kind, name_path] := _volume_sources[field]
	not _claimed(volume.name)

	some link in _mounts(kind, name_path, source, array.concat(workloads.pod.spec_path, ["volumes", position, field]))
}

links contains link if {
	some position, volume in workloads.pod.spec.volumes
	some nested, projection in volume.projected.sources
	some field, source in projection
	kind := {"configMap": "ConfigMap", "secret": "Secret"}[field]

	path := array.concat(workloads.pod.spec_path, ["volumes", position, "projected", "sources", nested, field])
	some link in _mounts(kind, ["name"], source, path)
}

links contains link if {
	some position, secret in workloads.pod.spec.imagePullSecrets
	link := {
		"relation": "pulls with", "kind": "Secret", "namespace": input.namespace, "name": secret.name,
		"path": array.concat(workloads.pod.spec_path, ["imagePullSecrets", position, "name"]),
	}
}

links contains link if {
	name := workloads.pod.spec[_account_field]
	link := {
		"relation": "runs as", "kind": "ServiceAccount", "namespace": input.namespace, "name": name,
		"path": array.concat(workloads.pod.spec_path, [_account_field]),
	}
}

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
	link := {
		"relation": "mounts", "kind": kind, "namespace": input.namespace, "name": object.get(source, name_path, ""),
		"path": array.concat(path, name_path), "optional": object.get(source, "optional", false),
	}
	keys := [object.union(link, {"part": part}) |
		some position, item in source.items
		part := {"sort": "key", "value": item.key, "path": array.concat(path, ["items", position, "key"])}
	]
}
