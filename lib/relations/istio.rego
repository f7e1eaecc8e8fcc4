package lib.relations

import data.lib.hosts
import data.lib.index

_istio_links contains object.union(link, _part({"ports": [["port", "number"]]}, path, destination)) if {
	some [path, destination] in _destinations
	[namespace, name] := hosts.service(destination.host, input.namespace)
	link := {
		"relation": "routes to", "kind": "Service", "namespace": namespace, "name": name,
		"path": array.concat(path, ["host"]),
	}
}

_istio_links contains link if {
	[namespace, name] := _configured_service
	link := {"relation": "configures", "kind": "Service", "namespace": namespace, "name": name, "path": ["spec", "host"]}
}

# The subsets that a VirtualService names, each {"name", "host", "service", "path", "rules"}.
# "rules" holds the refs of the DestinationRules for the host, which Istio looks for beside either end.
subsets contains subset if {
	some [path, destination] in _destinations
	destination.subset != ""
	[namespace, name] := hosts.service(destination.host, input.namespace)

	rules := {{"apiVersion": version, "kind": "DestinationRule", "namespace": home, "name": rule} |
		some home in {input.namespace, namespace, "istio-system"}
		index.destination_rules[home][namespace][name][version][rule]
	}
	subset := {
		"name": destination.subset, "host": destination.host, "service": [namespace, name],
		"path": array.concat(path, ["subset"]), "rules": rules,
	}
}

_destinations contains [path, object.get(input.object, path, {})] if {
	input.object.kind == "VirtualService"
	group == "networking.istio.io"
	some protocol, rest in {
		"http": [[["route"], ["destination"]], [["mirror"]], [["mirrors"], ["destination"]]],
		"tcp": [[["route"], ["destination"]]],
		"tls": [[["route"], ["destination"]]],
	}
	some path in _follow(["spec", protocol], input.object.spec[protocol], rest[_])
}

_configured_service := hosts.service(input.object.spec.host, input.namespace) if {
	input.object.kind == "DestinationRule"
	group == "networking.istio.io"
}
