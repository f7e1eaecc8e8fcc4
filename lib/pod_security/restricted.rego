package lib.pod_security

import data.lib.workloads

# A volume with no source becomes an emptyDir before admission sees it.
_restricted contains {
	"control": "Volume Types",
	"fault": sprintf("volume %q is of the type %s", [object.get(volume, "name", ""), type]),
	"path": array.concat(workloads.pod.spec_path, ["volumes", position, type]),
	"remedy": sprintf("Use one of these: %s.", [concat(", ", _volume_types)]),
} if {
	some position, volume in _volumes
	some type in (object.keys(volume) - {"name"})
	not type in _volume_types
}

_restricted contains {
	"control": "Privilege Escalation",
	"fault": sprintf("%s may gain privileges", [context.owner]),
	"path": array.concat(context.path, ["allowPrivilegeEscalation"]),
	"remedy": "Set `securityContext.allowPrivilegeEscalation: false`.",
	"since": 8,
	"until": _until_windows,
} if {
	some context in _container_contexts
	not context.fields.allowPrivilegeEscalation == false
}

_restricted contains {
	"control": "Running as Non-root",
	"fault": sprintf("%s may run as root", [context.owner]),
	"path": array.concat(context.path, ["runAsNonRoot"]),
	"remedy": "Set `runAsNonRoot: true` in the pod's `securityContext`, and to false nowhere.",
	"until": _until_user_namespace,
} if {
	some context in _may_run_as_root
}

_restricted contains {
	"control": "Running as Non-root User",
	"fault": sprintf("%s runs as user 0", [context.owner]),
	"path": array.concat(context.path, ["runAsUser"]),
	"remedy": "Set `runAsUser` above 0.",
	"since": 23,
	"until": _until_user_namespace,
} if {
	some context in _contexts
	context.fields.runAsUser == 0
}

_restricted contains {
	"control": "Seccomp",
	"fault": sprintf("%s has no seccomp profile", [context.owner]),
	"path": array.concat(context.path, ["seccompProfile"]),
	"remedy": "Set `seccompProfile: {type: RuntimeDefault}` in the pod's `securityContext`.",
	"since": 19,
	"until": _until_windows,
} if {
	not _pod_context.fields.seccompProfile
	some context in _container_contexts
	not context.fields.seccompProfile
}

_restricted contains {
	"control": "Capabilities",
	"fault": sprintf("%s does not drop ALL", [context.owner]),
	"path": array.concat(context.path, ["capabilities", "drop"]),
	"remedy": "Set `securityContext.capabilities.drop: [ALL]`, in capitals.",
	"since": 22,
	"until": _until_windows,
} if {
	some context in _container_contexts
	not "ALL" in object.get(context.fields, ["capabilities", "drop"], [])
}

_restricted contains {
	"control": "Capabilities",
	"fault": sprintf("%s adds %s", [context.owner, capability]),
	"path": array.concat(context.path, ["capabilities", "add", position]),
	"remedy": "Add no capability but NET_BIND_SERVICE.",
	"since": 22,
	"until": _until_windows,
} if {
	some context in _container_contexts
	some position, capability in context.fields.capabilities.add
	capability != "NET_BIND_SERVICE"
}

# Unlike baseline, this level makes no exception for a user namespace.
_restricted contains violation if some violation in _unmasked_proc

_may_run_as_root contains context if {
	some context in _contexts
	context.fields.runAsNonRoot == false
}

_may_run_as_root contains context if {
	not "runAsNonRoot" in object.keys(_pod_context.fields)
	some context in _container_contexts
	not context.fields.runAsNonRoot
}

_volume_types := {
	"configMap", "csi", "downwardAPI", "emptyDir", "ephemeral",
	"image", "persistentVolumeClaim", "projected", "secret",
}
