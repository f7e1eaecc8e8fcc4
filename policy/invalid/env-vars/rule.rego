# METADATA
# title: Environment variable is invalid
# description: >-
#   A variable needs a name, and takes its value either from `value` or from exactly one well-formed source
#   under `valueFrom`.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [env]
#   remedy: Name the variable, and give it either `value` or one complete source.
package policy.env_vars

import data.lib.podspec
import data.lib.versions
import data.lib.workloads

findings contains finding if {
	some container in workloads.containers
	some position, _ in container.spec.env
	place := podspec.part(container, ["env", position])
	some finding in union({podspec.check(place, _variable), _two_values(place), _source_faults(place)})
}

_two_values(variable) := {podspec.fault(variable, ["valueFrom"], "cannot be set together with value") |
	variable.spec.valueFrom
	variable.spec.value != ""
}

_source_faults(variable) := union({podspec.check(source, _source), podspec.downward(source, _pod_fields), _file_volume(source)}) if {
	source := versions.kept(podspec.part(variable, ["valueFrom"]))
} else := set()

_variable := {"required": ["name"], "fields": {"name": podspec.env_name}}

_source := {
	"exactly_one": array.concat(["secretKeyRef", "configMapKeyRef", "fieldRef", "resourceFieldRef"], _file_source),
	"fields": {
		"configMapKeyRef": _key_reference,
		"secretKeyRef": _key_reference,
		"fileKeyRef": {
			"required": ["key", "path", "volumeName"],
			"fields": {"key": podspec.env_name, "path": podspec.no_backsteps},
		},
	},
}

_file_source := ["fileKeyRef" | versions.has("fileKeyRef")]

_key_reference := {
	"required": ["name", "key"],
	"fields": {"name": {"format": "dns_subdomain"}, "key": {"format": "config_key"}},
}

_pod_fields := [
	"metadata.name", "metadata.namespace", "metadata.uid", "spec.nodeName", "spec.serviceAccountName",
	"status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs",
]

_file_volume(source) := {podspec.bad_value(source, ["fileKeyRef", "volumeName"], "must name an emptyDir volume") |
	not source.spec.fileKeyRef.volumeName in (_empty_dirs | {""})
}

# A volume with no source is an emptyDir.
_empty_dirs contains volume.spec.name if {
	some volume in podspec.volumes
	object.remove(volume.spec, ["name", "emptyDir"]) == {}
}
