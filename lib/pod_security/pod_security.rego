# METADATA
# description: The Pod Security Standards, as the admission controller applies them to the judged pod.
package lib.pod_security

import data.lib.settings
import data.lib.workloads

# Findings against "baseline" or "restricted" at a version such as "v1.30" or "latest".
# `standard` is what the messages call it.
findings(level, version, standard) := {{"msg": msg, "path": violation.path, "remedy": violation.remedy} |
	some violation in _violations(level, _minor(version))
	msg := sprintf("%s, against the %s control of %s", [violation.fault, violation.control, standard])
}

# A cluster applies no version newer than its own, and reads a malformed one as "latest".
_minor(version) := min([to_number(trim_prefix(version, "v1.")), settings.kubernetes_minor]) if {
	regex.match(`^v1\.(0|[1-9]\d*)$`, version)
} else := settings.kubernetes_minor

_violations("baseline", minor) := _in_force(_baseline, minor)

# Where both levels fault one field, the stricter says what to do.
_violations("restricted", minor) := stricter | rest if {
	stricter := _in_force(_restricted, minor)
	covered := {violation.path | some violation in stricter}
	rest := {violation | some violation in _in_force(_baseline, minor); not violation.path in covered}
}

# A violation is {"control", "fault", "path", "remedy"}. It holds from the minor version "since" and before "until".
_in_force(violations, minor) := {violation |
	some violation in violations
	object.get(violation, "since", 0) <= minor
	minor < object.get(violation, "until", _never)
}

_never := 1000

# The versions from which these pods are let off some controls.
_until_windows := 25 if {
	workloads.pod.spec.os.name == "windows"
} else := _never

_until_user_namespace := 35 if {
	workloads.pod.spec.hostUsers == false
} else := _never

# The volumes by position, save those that a StatefulSet's claim template of the same name replaces.
_volumes[position] := volume if {
	some position, volume in workloads.pod.spec.volumes
	not _is_claim_template(volume)
}

_is_claim_template(volume) if {
	input.object.kind == "StatefulSet"
	some claim in input.object.spec.volumeClaimTemplates
	claim.metadata.name == volume.name
}

# The security contexts, each {"owner", "path", "fields"}.
_pod_context := {
	"owner": "the pod",
	"path": array.concat(workloads.pod.spec_path, ["securityContext"]),
	"fields": object.get(workloads.pod.spec, "securityContext", {}),
}

_container_contexts := [{
	"owner": sprintf("container %q", [container.name]),
	"path": array.concat(container.path, ["securityContext"]),
	"fields": object.get(container.spec, "securityContext", {}),
} |
	some container in workloads.containers
]

_contexts := array.concat([_pod_context], _container_contexts)
