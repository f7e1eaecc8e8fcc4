package lib.pod_security

import data.lib.workloads

_baseline contains {
	"control": "HostProcess",
	"fault": sprintf("%s runs as a Windows host process", [context.owner]),
	"path": array.concat(context.path, ["windowsOptions", "hostProcess"]),
	"remedy": "Remove `hostProcess`.",
} if {
	some context in _contexts
	context.fields.windowsOptions.hostProcess == true
}

_baseline contains {
	"control": "Host Namespaces",
	"fault": sprintf("the pod sets %s", [field]),
	"path": array.concat(workloads.pod.spec_path, [field]),
	"remedy": sprintf("Remove `%s`.", [field]),
} if {
	some field in ["hostIPC", "hostNetwork", "hostPID"]
	workloads.pod.spec[field] == true
}

_baseline contains {
	"control": "Privileged Containers",
	"fault": sprintf("%s is privileged", [context.owner]),
	"path": array.concat(context.path, ["privileged"]),
	"remedy": "Remove `privileged`.",
} if {
	some context in _container_contexts
	context.fields.privileged == true
}

_baseline contains {
	"control": "Capabilities",
	"fault": sprintf("%s adds %s", [context.owner, capability]),
	"path": array.concat(context.path, ["capabilities", "add", position]),
	"remedy": sprintf("Add only these: %s.", [concat(", ", _default_capabilities)]),
} if {
	some context in _container_contexts
	some position, capability in context.fields.capabilities.add
	not capability in _default_capabilities
}

_baseline contains {
	"control": "HostPath Volumes",
	"fault": sprintf("volume %q is a path on the node", [object.get(volume, "name", "")]),
	"path": array.concat(workloads.pod.spec_path, ["volumes", position, "hostPath"]),
	"remedy": "Use an emptyDir or a PersistentVolumeClaim.",
} if {
	some position, volume in _volumes
	volume.hostPath
}

_baseline contains {
	"control": "Host Ports",
	"fault": sprintf("container %q takes port %v of the node", [container.name, port.hostPort]),
	"path": array.concat(container.path, ["ports", position, "hostPort"]),
	"remedy": "Remove `hostPort`, and expose the pod through a Service.",
} if {
	some container in workloads.containers
	some position, port in container.spec.ports
	port.hostPort != 0
}

_baseline contains {
	"control": "Host Probes and Lifecycle Hooks",
	"fault": sprintf("container %q has the kubelet call the host %q", [container.name, host]),
	"path": array.concat(container.path, field),
	"remedy": "Remove `host`, so that the call goes to the pod.",
	"since": 34,
} if {
	some container in workloads.containers
	some handler in _handlers
	some action, call in object.get(container.spec, handler, {})
	action in {"httpGet", "tcpSocket"}

	host := call.host
	host != ""
	field := array.concat(handler, [action, "host"])
}

_baseline contains {
	"control": profile.control,
	"fault": sprintf("%s has the %s type %q", [context.owner, field, type]),
	"path": array.concat(context.path, [field, "type"]),
	"remedy": "Use the type RuntimeDefault or Localhost.",
	"since": profile.since,
} if {
	some context in _contexts
	some field, profile in _profiles
	type := object.get(context.fields[field], "type", "")
	not type in {"Localhost", "RuntimeDefault"}
}

_baseline contains {
	"control": "AppArmor",
	"fault": sprintf("an annotation asks for the AppArmor profile %q", [profile]),
	"path": array.concat(workloads.pod.path, ["metadata", "annotations", key]),
	"remedy": "Use `runtime/default` or a `localhost/` profile.",
} if {
	some key, profile in workloads.pod.metadata.annotations
	startswith(key, "container.apparmor.security.beta.kubernetes.io/")
	not regex.match(`^(|runtime/default|localhost/.*)$`, profile)
}

_baseline contains {
	"control": "Seccomp",
	"fault": sprintf("an annotation asks for the seccomp profile %q", [profile]),
	"path": array.concat(workloads.pod.path, ["metadata", "annotations", key]),
	"remedy": "Use `runtime/default` or a `localhost/` profile.",
	"until": 19,
} if {
	some key, profile in workloads.pod.metadata.annotations
	key in _seccomp_annotations
	not regex.match(`^((runtime|docker)/default|localhost/.*)$`, profile)
}

_baseline contains {
	"control": "SELinux",
	"fault": sprintf("%s sets the SELinux %s %q", [context.owner, option, value]),
	"path": array.concat(context.path, ["seLinuxOptions", option]),
	"remedy": "Set no user or role, and no type but container_t, container_init_t or container_kvm_t.",
	"until": allowed_from,
} if {
	some context in _contexts
	some option, value in context.fields.seLinuxOptions
	value != ""
	allowed_from := object.get(_selinux_allowed_from[option], value, _never)
}

_baseline contains object.union(violation, {"until": _until_user_namespace}) if some violation in _unmasked_proc

_baseline contains {
	"control": "Sysctls",
	"fault": sprintf("the pod sets the sysctl %q", [sysctl.name]),
	"path": array.concat(_pod_context.path, ["sysctls", position, "name"]),
	"remedy": "Remove the sysctl, or set it on the node.",
	"until": object.get(safe_sysctls, sysctl.name, _never),
} if {
	some position, sysctl in workloads.pod.spec.securityContext.sysctls
}

_unmasked_proc contains {
	"control": "/proc Mount Type",
	"fault": sprintf("%s has the procMount %q", [context.owner, context.fields.procMount]),
	"path": array.concat(context.path, ["procMount"]),
	"remedy": "Remove `procMount`.",
} if {
	some context in _container_contexts
	context.fields.procMount != "Default"
}

_seccomp_annotations contains "seccomp.security.alpha.kubernetes.io/pod"

_seccomp_annotations contains concat("/", ["container.seccomp.security.alpha.kubernetes.io", container.name]) if {
	some container in workloads.containers
}

_handlers := [
	["livenessProbe"], ["readinessProbe"], ["startupProbe"],
	["lifecycle", "postStart"], ["lifecycle", "preStop"],
]

_profiles := {
	"appArmorProfile": {"control": "AppArmor", "since": 0},
	"seccompProfile": {"control": "Seccomp", "since": 19},
}

_default_capabilities := {
	"AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD",
	"NET_BIND_SERVICE", "SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT",
}

_selinux_allowed_from := {
	"role": {},
	"type": {"container_t": 0, "container_init_t": 0, "container_kvm_t": 0, "container_engine_t": 31},
	"user": {},
}
