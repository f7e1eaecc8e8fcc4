# METADATA
# title: Ingress has an invalid host, path or backend
# description: >-
#   An Ingress routes DNS names and absolute paths, each with a pathType, to one port of a Service or to a
#   resource.
# custom:
#   severity: error
#   kinds: [Ingress]
#   remedy: Correct the rule.
package policy.ingress_rules

import data.lib.fields
import data.lib.names

# Older versions have other fields and defaults.
_spec := object.get(input.object, "spec", {}) if input.object.apiVersion == "networking.k8s.io/v1"

_routes contains [["spec", "rules", index, "http", "paths", position], route] if {
	some index, rule in _spec.rules
	some position, route in rule.http.paths
}

_backends contains [["spec", "defaultBackend"], _spec.defaultBackend]

_backends contains [array.concat(path, ["backend"]), object.get(route, "backend", {})] if some [path, route] in _routes

findings contains finding if some finding in fields.check(_spec, ["spec"], _shape)

findings contains fields.bad_value(["spec", "rules", index, "host"], rule.host, "must be a DNS name, not an IP address") if {
	some index, rule in _spec.rules
	regex.match(`^[\d.]+$`, rule.host)
	names.is_ip(rule.host)
}

findings contains fields.bad_value(array.concat(path, ["path"]), text, problem) if {
	some [path, route] in _routes
	text := object.get(route, "path", "")
	text != "/"
	problem := _path_problem(text, route.pathType)
}

findings contains finding if {
	some [path, backend] in _backends
	some finding in fields.check(backend, path, _backend)
}

_path_problem(text, type) := `must start with "/"` if {
	not startswith(text, "/")
	[text, type] != ["", "ImplementationSpecific"]
} else := sprintf("must not hold %q when pathType is %q", [found, type]) if {
	type in {"Exact", "Prefix"}
	some found in regex.find_n(`//|/\.\.?(/|$)|%2[fF]`, text, 1)
}

_shape := {
	"at_least_one": ["rules", "defaultBackend"],
	"fields": {
		"rules": {"items": {"fields": {
			"host": {"format": "wildcard_subdomain"},
			"http": {"required": ["paths"], "fields": {"paths": {"items": {
				"required": ["pathType"],
				"fields": {"pathType": {"enum": ["Prefix", "Exact", "ImplementationSpecific"]}},
			}}}},
		}}},
		"tls": {"items": {"fields": {
			"hosts": {"items": {"format": "wildcard_subdomain"}},
			"secretName": {"format": "dns_subdomain"},
		}}},
	},
}

_backend := {
	"exactly_one": ["service", "resource"],
	"fields": {
		"resource": {
			"required": ["kind", "name"],
			"fields": {
				"apiGroup": {"pointer": true, "format": "dns_subdomain"},
				"kind": {"format": "path_segment"},
				"name": {"format": "path_segment"},
			},
		},
		"service": {
			"required": ["name", "port"],
			"fields": {
				"name": {"format": names.service_format},
				"port": {
					"exactly_one": ["number", "name"],
					"fields": {"name": {"format": "port_name"}, "number": {"min": 1, "max": 65535}},
				},
			},
		},
	},
}
