# METADATA
# title: Service has a setting that its type does not allow
# description: >-
#   Load balancer settings need the type LoadBalancer, an external traffic policy needs external traffic, and an
#   ExternalName has a name but no address.
# custom:
#   severity: error
#   kinds: [Service]
#   when: [type, healthCheckNodePort, allocateLoadBalancerNodePorts, loadBalancerClass, loadBalancerSourceRanges, annotations]
#   remedy: Change the type, or remove the field.
package policy.service_type

import data.lib.fields
import data.lib.names

_spec := object.get(input.object, "spec", {})

default _type := "ClusterIP"

_type := _spec.type if {
	_spec.type != ""
}

findings contains finding if {
	not _type in {"ClusterIP", "NodePort"}
	some finding in fields.check(_spec, ["spec"], _shape)
}

findings contains fields.fault(["spec", key], _needs_load_balancer) if {
	_type in {"ClusterIP", "NodePort", "ExternalName"}
	some key, value in object.filter(_spec, ["allocateLoadBalancerNodePorts", "loadBalancerClass", "loadBalancerSourceRanges"])
	value != []
}

findings contains fields.fault(["spec", "healthCheckNodePort"], words) if {
	_spec.healthCheckNodePort != 0
	[_type, object.get(_spec, "externalTrafficPolicy", "")] != ["LoadBalancer", "Local"]
	words := `needs the type "LoadBalancer" and externalTrafficPolicy "Local"`
}

findings contains fields.fault(["spec", "clusterIP"], sprintf(`must not be "None" in a %s Service`, [_type])) if {
	_spec.clusterIP == "None"
	_type in {"NodePort", "LoadBalancer"}
}

findings contains fields.bad_value(["spec", "externalName"], name, problem) if {
	name := _spec.externalName
	name != ""
	_type == "ExternalName"
	problem := names.problem("dns_subdomain", trim_suffix(name, "."))
}

findings contains fields.bad_value(["spec", "loadBalancerSourceRanges", position], range, problem) if {
	_type == "LoadBalancer"
	some position, range in _spec.loadBalancerSourceRanges
	problem := names.problem("cidr", trim_space(range))
}

findings contains fields.fault(_annotation_path, _needs_load_balancer) if {
	_annotation
	_type in {"ClusterIP", "NodePort", "ExternalName"}
}

findings contains fields.fault(_annotation_path, sprintf("lists %q, which %s", [trim_space(range), problem])) if {
	trim_space(_annotation) != ""
	_type == "LoadBalancer"
	some range in split(_annotation, ",")
	problem := names.problem("cidr", trim_space(range))
}

_annotation_path := ["metadata", "annotations", "service.beta.kubernetes.io/load-balancer-source-ranges"]

# The field takes the annotation's place.
_annotation := value if {
	value := input.object.metadata.annotations[_annotation_path[2]]
	not fields.is_set(_spec, "loadBalancerSourceRanges")
}

_needs_load_balancer := sprintf(`needs the type "LoadBalancer", not %q`, [_type])

_shape := {
	"fields": {
		"healthCheckNodePort": {"min": 1, "max": 65535},
		"type": {"enum": ["ClusterIP", "NodePort", "LoadBalancer", "ExternalName"]},
	},
	"cases": {"type": {
		"ExternalName": {"required": ["externalName"], "forbidden": ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"]},
		"LoadBalancer": {"fields": {"loadBalancerClass": {"pointer": true, "format": "qualified_name"}}},
	}},
}
