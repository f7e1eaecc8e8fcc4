# METADATA
# title: Pod's DNS settings are invalid
# description: >-
#   A pod may have three name servers, given by address, and 32 search domains. With `dnsPolicy: None` it needs
#   a name server.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [dnsPolicy, dnsConfig]
#   remedy: Correct `dnsPolicy`, or the entry of `dnsConfig`.
package policy.pod_dns

import data.lib.names
import data.lib.podspec
import data.lib.versions
import data.lib.workloads

findings contains finding if {
	not workloads.pod.spec.dnsPolicy in _policies
	some finding in podspec.check(podspec.pod, {"fields": {"dnsPolicy": {"enum": _policies}}})
}

findings contains podspec.fault(podspec.pod, ["dnsConfig", "nameservers"], "is required when dnsPolicy is None") if {
	workloads.pod.spec.dnsPolicy == "None"
	not workloads.pod.spec.dnsConfig.nameservers[0]
}

findings contains finding if some finding in podspec.check(podspec.part(podspec.pod, ["dnsConfig"]), _config)

findings contains podspec.fault(podspec.pod, ["dnsConfig", "searches"], words) if {
	length := count(concat(" ", workloads.pod.spec.dnsConfig.searches))
	length > 2048

	words := sprintf("must be at most 2048 characters long in all, not %d", [length])
}

findings contains podspec.bad_value(podspec.pod, ["dnsConfig", "searches", position], problem) if {
	some position, domain in workloads.pod.spec.dnsConfig.searches
	problem := names.problem("dns_subdomain", _plainly(domain))
}

_policies := ["ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"]

_config := {"fields": {
	"nameservers": {"max_items": 3, "items": {"format": "ip"}},
	"options": {"items": {"required": ["name"]}},
	"searches": {"max_items": 32},
}}

# A search domain without what only those may have: a final dot and, lately, underscores or a lone dot.
_plainly(domain) := trim_suffix(domain, ".") if {
	not versions.has("relaxed search domains")
} else := "root" if {
	domain == "."
} else := replace(regex.replace(trim_suffix(domain, "."), `(^|\.)_([a-z0-9])`, "${1}0$2"), "_", "-")
