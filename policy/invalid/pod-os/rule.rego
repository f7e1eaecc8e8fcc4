# METADATA
# title: Setting does not suit the pod's operating system
# description: >-
#   `os.name` is linux or windows, and a pod that names one cannot have the settings of the other, even set to
#   false.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [os]
#   remedy: Remove the setting, or correct `os.name`.
package policy.pod_os

import data.lib.podspec
import data.lib.versions
import data.lib.workloads

findings contains finding if {
	os := podspec.part(podspec.pod, ["os"])
	some finding in podspec.check(os, {"required": ["name"], "fields": {"name": {"enum": ["linux", "windows"]}}})
}

findings contains podspec.fault(context, ["windowsOptions"], "cannot be set when os.name is linux") if {
	workloads.pod.spec.os.name == "linux"
	some context in podspec.security_contexts
	context.spec.windowsOptions
}

findings contains podspec.fault(context, [field], _not_on_windows) if {
	workloads.pod.spec.os.name == "windows"
	some context in podspec.security_contexts
	some field, value in object.filter(versions.kept(context).spec, _linux_only)
	[field, value] != ["sysctls", []]
}

findings contains podspec.fault(podspec.pod, [field], _not_on_windows) if {
	workloads.pod.spec.os.name == "windows"
	some field, value in versions.kept(podspec.pod).spec
	_is_linux_only(field, value)
}

_not_on_windows := "cannot be set when os.name is windows"

_is_linux_only(field, true) if field in {"hostIPC", "hostPID"}

_is_linux_only(field, _) if field in {"hostUsers", "shareProcessNamespace"}

_is_linux_only("resources", _) if versions.has("resources")

_linux_only := {
	"allowPrivilegeEscalation", "appArmorProfile", "capabilities", "fsGroup", "fsGroupChangePolicy", "privileged",
	"procMount", "readOnlyRootFilesystem", "runAsGroup", "runAsUser", "seLinuxChangePolicy", "seLinuxOptions",
	"seccompProfile", "supplementalGroups", "supplementalGroupsPolicy", "sysctls",
}
