# METADATA
# title: Pod's host name or host alias is invalid
# description: >-
#   A pod's `hostname` and `subdomain` are DNS labels, and each host alias maps an IP address to DNS names.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [hostname, subdomain, hostnameOverride, hostAliases]
#   remedy: Use lower-case names, and put only the first part of the name in `hostname`.
package policy.pod_hostnames

import data.lib.fields
import data.lib.names
import data.lib.podspec
import data.lib.versions
import data.lib.workloads

# A StatefulSet's controller overwrites both.
findings contains podspec.bad_value(podspec.pod, [field], problem) if {
	input.object.kind != "StatefulSet"
	some field in ["hostname", "subdomain"]
	workloads.pod.spec[field] != ""
	problem := names.problem("dns_label", workloads.pod.spec[field])
}

findings contains finding if some finding in podspec.check(_override, {"format": "dns_subdomain", "max_length": 64})

findings contains podspec.fault(_override, [], sprintf("cannot be set when %s is true", [switch])) if {
	some switch in ["hostNetwork", "setHostnameAsFQDN"]
	workloads.pod.spec[switch] == true
}

findings contains finding if some finding in podspec.check(_aliases, _alias_list)

findings contains fields.warning(podspec.bad_value(_aliases, [position, "ip"], words)) if {
	words := "is listed twice, which server-side apply refuses: put its names in one entry"
	some position in fields.repeats([object.get(alias, "ip", "") | some alias in _aliases.spec])
	_aliases.spec[position].ip != ""
}

_override := podspec.part(podspec.pod, ["hostnameOverride"]) if versions.has("hostnameOverride")

_aliases := podspec.part(podspec.pod, ["hostAliases"])

_alias_list := {"items": {
	"required": ["ip"],
	"fields": {"ip": {"format": "ip"}, "hostnames": {"items": {"format": "dns_subdomain"}}},
}}
