# METADATA
# title: Windows options are invalid
# description: >-
#   Windows user names and GMSA credentials must be well formed. Either all of a pod's containers are host
#   processes or none is, and such a pod is on the host network.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [windowsOptions]
#   remedy: Correct the value. For host processes, set `hostProcess` and `hostNetwork` on the pod.
package policy.windows_options

import data.lib.names
import data.lib.podspec
import data.lib.workloads

findings contains finding if {
	some options in _options
	some finding in podspec.check(options, _credentials)
}

findings contains podspec.bad_value(options, ["runAsUserName"], _user_problem(options.spec.runAsUserName)) if {
	some options in _options
}

findings contains podspec.bad_value(container, _host_process, "must be the same as the pod's") if {
	some container in workloads.containers
	container.spec.securityContext.windowsOptions.hostProcess != _pod_setting
}

findings contains podspec.fault(container, _host_process, "must be true, as another container is a host process") if {
	_has_host_process
	object.get(workloads.pod.spec, _host_process, null) == null
	some container in workloads.containers
	not container.spec.securityContext.windowsOptions.hostProcess
}

findings contains podspec.fault(podspec.pod, ["hostNetwork"], "must be true in a pod of host processes") if {
	_has_host_process
	not workloads.pod.spec.hostNetwork
}

_host_process := ["securityContext", "windowsOptions", "hostProcess"]

_pod_setting := workloads.pod.spec.securityContext.windowsOptions.hostProcess

_has_host_process if {
	inherited := object.get(workloads.pod.spec, _host_process, false)
	true in {object.get(container.spec, _host_process, inherited) | some container in workloads.containers}
}

_options contains podspec.part(context, ["windowsOptions"]) if some context in podspec.security_contexts

_credentials := {"fields": {
	"gmsaCredentialSpec": {"max_length": 65536, "avoid": [`^$`, "must not be empty"], "pointer": true},
	"gmsaCredentialSpecName": {"format": "dns_subdomain", "pointer": true},
}}

_user_problem(name) := `must be a user name, after an optional domain and "\"` if {
	regex.match(`^$|[[:cntrl:]]|\\.*\\|\\$`, name)
} else := "must have a NetBIOS or DNS name as its domain" if {
	[domain, _] := split(name, `\`)
	not _is_domain(domain)
} else := `must have a user of at most 104 characters, not all dots or spaces, and none of "/:;|=,+*?<>@[]` if {
	regex.match(`^[. ]+$|[]["/:;|=,+*?<>@]|.{105}`, regex.replace(name, `^.*\\`, ""))
}

_is_domain(domain) if regex.match(`^[^/:*?"<>|.][^/:*?"<>|]{0,14}$`, domain)

_is_domain(domain) if {
	count(domain) < 256
	every label in split(lower(domain), ".") {
		names.valid("dns_label", label)
	}
}
