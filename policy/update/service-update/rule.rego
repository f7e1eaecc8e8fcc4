# METADATA
# title: Change that a Service cannot take
# description: >-
#   A Service keeps its cluster IP, and so stays headless or not, for as long as it exists. So it does its first IP family, and
#   while it is a LoadBalancer its class and health check port. Leaving an allocated value out of the manifest changes nothing.
# custom:
#   severity: error
#   kinds: [Service]
#   remedy: Undo the change, or give the Service a new name.
package policy.service_update

import data.lib.fields
import data.lib.names
import data.lib.updates

_old := updates.before.spec

_new := updates.after.spec

_old_address := _address(input.oldObject.spec)

_new_address := _address(input.object.spec)

findings contains {"msg": msg, "path": _address_path} if {
	_address_changes
	_old_address != ""
	msg := sprintf("the cluster IP cannot be changed from %q to %q", [_old_address, _new_address])
}

findings contains {"msg": "a Service that has a cluster IP cannot be made headless", "path": _address_path} if {
	_address_changes
	[_old_address, _new_address] == ["", "None"]
}

findings contains _unless_allocated(_address_path) if {
	_address_changes
	_old_address == ""
	_new_address != "None"
	not _is_of_another_family
}

findings contains {"msg": sprintf("the Service stays headless, and so cannot become a %s", [_new.type]), "path": ["spec", "type"]} if {
	_has_addresses
	[_old_address, _new_address] == ["None", ""]
	_new.type in {"LoadBalancer", "NodePort"}
}

findings contains updates.refusal([path], sprintf("%s cannot be changed once it is set", [fields.label(path)])) if {
	_keeps_an_address
	some path in [["spec", "ipFamilies", 0], ["spec", "ipFamilies", 1], ["spec", "clusterIPs", 1]]
	values := {object.get(side, path, null) | some side in [updates.before, updates.after]}
	count(values - {null}) == 2
}

findings contains {"msg": sprintf("the Service keeps its %s address, so %s cannot come first", [old, family]), "path": _family_path} if {
	_first_family_is_written
	not _old.ipFamilies
	[old, family] := [names.ip_family(_old_address), _new.ipFamilies[0]]
	old != family
}

findings contains {"msg": sprintf("the Service keeps its %s address", [_old.ipFamilies[0]]), "path": _address_path} if {
	_address_changes
	_old_address == ""
	_is_of_another_family
}

# Most clusters have given it an IPv4 address, but not all.
findings contains fields.warning(fields.fault(_family_path, "can be IPv6 only if the cluster has given the Service such an address")) if {
	_first_family_is_written
	[_old_address, object.get(_old, "ipFamilies", [])] == ["", []]
	_new.ipFamilies[0] == "IPv6"
}

findings contains {"msg": sprintf("ipFamilyPolicy must be SingleStack to drop the second of %s", [list]), "path": ["spec", list]} if {
	_keeps_an_address

	# A policy that is left out stays as it was.
	object.get(input.object.spec, "ipFamilyPolicy", _old.ipFamilyPolicy) != "SingleStack"
	some list in ["clusterIPs", "ipFamilies"]
	[count(_old[list]), count(input.object.spec[list])] == [2, 1]
}

findings contains updates.refusal(updates.changes(["spec", "loadBalancerClass"]), "a LoadBalancer cannot change its class") if {
	[_old.type, _new.type] == ["LoadBalancer", "LoadBalancer"]
}

findings contains updates.refusal([_health_port], "the health check port cannot be changed") if {
	_health_port_is_set_anew
	_old.healthCheckNodePort
}

findings contains _unless_allocated(_health_port) if {
	_health_port_is_set_anew
	not _old.healthCheckNodePort
}

_address(spec) := spec.clusterIP if {
	spec.clusterIP != ""
} else := object.get(spec, ["clusterIPs", 0], "")

default _address_path := ["spec", "clusterIPs", 0]

_address_path := ["spec", "clusterIP"] if fields.is_set(input.object.spec, "clusterIP")

_has_addresses if not "ExternalName" in [_old.type, _new.type]

_keeps_an_address if {
	_has_addresses
	not "None" in [_old_address, _new_address]
}

_is_of_another_family if names.ip_family(_new_address) != _old.ipFamilies[0]

_family_path := ["spec", "ipFamilies", 0]

_first_family_is_written if {
	_keeps_an_address
	count(updates.changes(["spec", "ipFamilies"])) > 0
}

_address_changes if {
	_has_addresses
	not _new_address in ["", _old_address]

	# An address that is not known is not among the changes.
	count(updates.changes(array.slice(_address_path, 0, 2))) > 0
}

_health_port := ["spec", "healthCheckNodePort"]

_health_port_is_set_anew if {
	every spec in [_old, _new] {
		[spec.type, spec.externalTrafficPolicy] == ["LoadBalancer", "Local"]
	}
	_new.healthCheckNodePort
	_health_port in updates.changes(_health_port)
}

_unless_allocated(path) := fields.warning(fields.fault(path, "can be added only if it is the one that the cluster has allocated"))
