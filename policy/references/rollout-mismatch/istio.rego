package policy.rollout_mismatch

import data.lib.facts

# What is wrong with the routes of a VirtualService, given the Rollout's entry for it.
_route_faults(steered, spec) := {fault |
	some protocol, field in {"http": "routes", "tcp": "tcpRoutes", "tls": "tlsRoutes"}
	some fault in _protocol_faults(protocol, object.get(steered, field, []), spec[protocol])
} | {"has no http, tcp or tls routes" | object.filter(spec, ["http", "tcp", "tls"]) == {}}

_protocol_faults(protocol, [], routes) := {sprintf("has several %s routes, and the Rollout does not say which to steer", [protocol])} if {
	count(_unmanaged(routes)) > 1
} else := {fault | some route in _unmanaged(routes); some fault in _destination_faults(protocol, route)}

_protocol_faults(protocol, entries, routes) := unmatched | faults if {
	entries != []
	unmatched := {_unmatched(protocol, position, entry) |
		some position, entry in entries
		[route | some route in routes; _picks(protocol, entry, route)] == []
	}
	faults := {fault |
		some entry in entries
		some route in routes
		_picks(protocol, entry, route)
		some fault in _destination_faults(protocol, route)
	}
}

# The controller adds and removes the routes that it manages.
_unmanaged(routes) := [route | some route in routes; not object.get(route, "name", "") in managed] if {
	managed := {route.name | some route in _canary.trafficRouting.managedRoutes}
}

_unmatched("http", _, name) := sprintf("has no http route named %q", [name])

_unmatched(protocol, position, _) := sprintf("has no %s route that matches just as entry %d does", [protocol, position]) if {
	protocol != "http"
}

_picks("http", entry, route) if facts.may_become(route.name, entry)

_picks("http", entry, route) if facts.may_become(entry, route.name)

_picks(protocol, entry, route) if {
	protocol != "http"
	ports := {object.get(match, "port", 0) | some match in route.match}
	count(ports) <= 1
	object.union({"port": 0}, entry).port == sum(ports)
	{host | host := route.match[_].sniHosts[_]} == {host | some host in entry.sniHosts}
}

_destination_faults(protocol, route) := {sprintf("has no destination with the %s %q in its steered %s route", [field, wanted, protocol]) |
	some [field, wanted] in _wanted_destinations
	written := {item.destination[field] | some item in route.route}
	not wanted in ({split(value, ".")[0] | some value in written} | written)
	not facts.any_unfilled(written | {wanted})
}

_wanted_destinations := {["subset", rule[field]] | some field in ["canarySubsetName", "stableSubsetName"]} if {
	rule := _canary.trafficRouting.istio.destinationRule
} else := {["host", _canary.stableService], ["host", _canary.canaryService]} if {
	_canary.stableService != ""
} else := {["host", _canary.pingPong[field]] | some field in ["pingService", "pongService"]}
