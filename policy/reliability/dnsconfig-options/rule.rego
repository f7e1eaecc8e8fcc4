# METADATA
# title: Pod lacks a DNS resolver option
# description: >-
#   With the default `ndots` of 5, an outside name is first tried in every search domain, which slows look-ups and
#   loads the cluster's DNS.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Add the option under `dnsConfig.options`.
#   kinds: [Workload]
#   kube_linter: dnsconfig-options
#   params: {key: ndots, value: "2"}
#   param_info:
#     key:
#       doc: The option's name.
#     value:
#       doc: Its value.
package policy.dnsconfig_options

import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	path := array.concat(workloads.pod.spec_path, ["dnsConfig", "options"])
	not _has_option

	msg := sprintf("the DNS option %s is not set to %q", [input.params.key, input.params.value])
}

_has_option if {
	some option in workloads.pod.spec.dnsConfig.options
	object.union({"value": ""}, option) == {"name": input.params.key, "value": input.params.value}
}
