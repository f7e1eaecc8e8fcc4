# METADATA
# title: Volume mount is invalid or has no volume
# description: >-
#   A mount names one of the pod's volumes, or one of a StatefulSet's claim templates, and has a mount path of
#   its own. Its sub-path stays inside the volume.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [volumeMounts]
#   remedy: Declare the volume under `volumes`, or correct the mount.
package policy.volume_mounts

import data.lib.fields
import data.lib.podspec
import data.lib.versions
import data.lib.workloads

findings contains podspec.bad_value(container, ["volumeMounts", position, "name"], podspec.no_such_volume) if {
	some container in workloads.containers
	some position, mount in container.spec.volumeMounts
	podspec.lacks_volume(mount.name)
}

findings contains finding if {
	some container in workloads.containers
	some finding in (_repeated_paths(container) | _malformed(container))
}

_repeated_paths(container) := {podspec.bad_value(container, ["volumeMounts", position, "mountPath"], words) |
	words := "is already the path of another mount"
	paths := [_path(mount) | some mount in container.spec.volumeMounts]
	some position in fields.repeats(paths)
	paths[position] != ""
}

_malformed(container) := {finding |
	some position, mount in container.spec.volumeMounts
	not object.get(mount, "name", "") in podspec.dropped_volumes
	place := versions.kept(podspec.part(container, ["volumeMounts", position]))
	some finding in ((podspec.check(place, _mount) | _propagation(place, container)) | _recursion(place))
}

_path(mount) := "" if {
	mount.name in podspec.dropped_volumes
} else := object.get(mount, "mountPath", "")

_mount := {
	"required": ["name", "mountPath"],
	"at_most_one": ["subPath", "subPathExpr"],
	"fields": {
		"mountPropagation": {"enum": ["None", "HostToContainer", "Bidirectional"], "pointer": true},
		"recursiveReadOnly": {"enum": ["Disabled", "IfPossible", "Enabled"], "pointer": true},
		"subPath": podspec.inner_path,
		"subPathExpr": podspec.inner_path,
	},
}

_propagation(mount, container) := {podspec.bad_value(mount, ["mountPropagation"], "needs a privileged container") |
	mount.spec.mountPropagation == "Bidirectional"
	not container.spec.securityContext.privileged
}

_recursion(mount) := {podspec.bad_value(mount, ["recursiveReadOnly"], words) |
	mount.spec.recursiveReadOnly in {"IfPossible", "Enabled"}
	some words, broken in {
		"needs readOnly: true": object.get(mount.spec, "readOnly", false) == false,
		"needs mountPropagation None": object.get(mount.spec, "mountPropagation", "None") != "None",
	}
	broken
}
