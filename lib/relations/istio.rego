package lib.relations

import data.lib.hosts
import data.lib.index
import data.lib.inventory
import data.lib.workloads

_istio_links(resource, home) := {object.union(link, _part({"ports": [["port", "number"]]}, path, destination)) |
	some [path, destination] in _destinations(resource)
	[namespace, name] := hosts.service(destination.host, home)
	link := {
		"relation": "routes to", "kind": "Service", "namespace": namespace, "name": name,
		"path": array.concat(path, ["host"]), "vital": true,
	}
} | {{"relation": "configures", "kind": "Service", "namespace": service[0], "name": service[1], "path": ["spec", "host"]} |
	service := _configured_service(resource, home)
}

# The subsets that a VirtualService names, each {"name", "host", "service", "path", "rules"}.
# "rules" holds the refs of the DestinationRules for the host.
subsets contains subset if {
	some [path, destination] in _destinations(input.object)
	destination.subset != ""
	[namespace, name] := hosts.service(destination.host, input.namespace)
	subset := {
		"name": destination.subset, "host": destination.host, "service": [namespace, name],
		"path": array.concat(path, ["subset"]), "rules": _destination_rules(namespace, name),
	}
}

# Istio falls back to a rule for a wildcard host. One without subsets only sets a policy, and says nothing about them.
_destination_rules(namespace, name) := rules if {
	rules := _rules_for(namespace, [namespace, name])
	count(rules) > 0
} else := {ref |
	some service in [[namespace, "*"], ["*", "*"]]
	some ref in _rules_for(namespace, service)
	inventory.resolve(ref).spec.subsets[0]
}

# Istio looks for a rule beside either end, and in its own namespace.
_rules_for(namespace, service) := {{"apiVersion": version, "kind": "DestinationRule", "namespace": home, "name": rule} |
	some home in {input.namespace, namespace, "istio-system"}
	index.destination_rules[home][service[0]][service[1]][version][rule]
}

_destinations(resource) := {[path, object.get(resource, path, {})] |
	resource.kind == "VirtualService"
	workloads.group_of(resource.apiVersion) == "networking.istio.io"
	some protocol, rest in {
		"http": [[["route"], ["destination"]], [["mirror"]], [["mirrors"], ["destination"]]],
		"tcp": [[["route"], ["destination"]]],
		"tls": [[["route"], ["destination"]]],
	}
	some path in _follow(["spec", protocol], resource.spec[protocol], rest[_])
}

_configured_service(resource, home) := hosts.service(resource.spec.host, home) if {
	resource.kind == "DestinationRule"
	workloads.group_of(resource.apiVersion) == "networking.istio.io"
}
