# METADATA
# title: Service's addresses or IP families are invalid
# description: >-
#   A Service has at most one cluster address of each IP family, and its addresses, families and family policy
#   must agree.
# custom:
#   severity: error
#   kinds: [Service]
#   when: [clusterIP, clusterIPs, externalIPs, ipFamilies, ipFamilyPolicy]
#   remedy: Leave the addresses to the cluster, or make the fields agree.
package policy.service_addresses

import data.lib.fields
import data.lib.names
import data.lib.updates

# An ExternalName may have externalIPs, but none of the other fields.
_spec := input.object.spec if not input.object.spec.type == "ExternalName"

findings contains finding if {
	some finding in fields.check(input.object.spec.externalIPs, ["spec", "externalIPs"], {"items": {"format": "endpoint_ip"}})
}

findings contains finding if some finding in fields.check(_spec, ["spec"], _shape)

findings contains object.union(finding, fields.recased(address, ["None"])) if {
	address := _spec.clusterIP
	not address in {"", "None"}
	finding := fields.bad_value(["spec", "clusterIP"], address, sprintf(`%s, or "None"`, [names.problem("ip", address)]))
}

findings contains _graded(fields.bad_value(["spec", "clusterIPs"], _spec.clusterIPs, _list_problem)) if _spec.clusterIPs != []

findings contains fields.bad_value(["spec", "ipFamilies", position], family, words) if {
	some position, family in _spec.ipFamilies
	family in {"IPv4", "IPv6"}
	names.ip_family(_addresses[position]) != family
	words := sprintf("is not the family of the cluster address %s", [_addresses[position]])
}

findings contains fields.fault(["spec", "ipFamilyPolicy"], words) if {
	_two_families
	_single_stack
	words := `must be "PreferDualStack" or "RequireDualStack" for two IP families`
}

# An update that leaves clusterIP out keeps the old one.
_graded(finding) := updates.on_create(finding) if {
	not _spec.clusterIP
	_spec.clusterIPs == [input.oldObject.spec.clusterIP]
} else := finding

_list_problem := "must start with the value of clusterIP, which must be set too" if {
	_spec.clusterIPs[0] != object.get(_spec, "clusterIP", "")
} else := "must not hold an empty address" if {
	"" in _spec.clusterIPs
} else := `must hold "None" alone, or at most one address of each IP family` if {
	count(_spec.clusterIPs) > 1
	count({names.ip_family(address) | some address in _spec.clusterIPs}) < count(_spec.clusterIPs)
} else := names.problem("ip", _spec.clusterIPs[1])

_addresses := _spec.clusterIPs if {
	_spec.clusterIPs != []
} else := [_spec.clusterIP]

_two_families if sort(_spec.ipFamilies) == ["IPv4", "IPv6"]

_two_families if count({names.ip_family(address) | some address in _spec.clusterIPs}) == 2

_single_stack if _spec.ipFamilyPolicy == "SingleStack"

# Only a headless Service without a selector is dual-stack by default.
_single_stack if {
	not _spec.ipFamilyPolicy
	[object.get(_spec, "clusterIP", ""), object.get(_spec, "selector", {})] != ["None", {}]
}

_shape := {"fields": {
	"ipFamilies": {"unique": true, "items": {"enum": ["IPv4", "IPv6"]}},
	"ipFamilyPolicy": {"pointer": true, "enum": ["SingleStack", "PreferDualStack", "RequireDualStack"]},
}}
