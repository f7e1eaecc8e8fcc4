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
default findings := set()

findings := _faults if input.object.apiVersion == "networking.k8s.io/v1"

_faults contains fields.fault(["spec"], "needs rules or defaultBackend") if {
	not input.object.spec.rules[0]
	not input.object.spec.defaultBackend
}

_faults contains finding if some finding in fields.check(input.object.spec.defaultBackend, ["spec", "defaultBackend"], _backend)

_faults contains fields.bad_value(["spec", "rules", index, "host"], rule.host, _host_problem(rule.host)) if {
	some index, rule in input.object.spec.rules
	rule.host != ""
}

_faults contains fields.fault(["spec", "rules", index, "http", "paths"], "is required") if {
	some index, rule in input.object.spec.rules
	object.get(rule.http, "paths", []) == []
}

_faults contains finding if {
	some index, rule in input.object.spec.rules
	some position, route in rule.http.paths
	path := ["spec", "rules", index, "http", "paths", position]
	some finding in (fields.check(route, path, _route) | _path_faults(route, path))
}

_faults contains fields.bad_value(["spec", "tls", index, "hosts", position], host, problem) if {
	some index, entry in input.object.spec.tls
	some position, host in entry.hosts
	problem := names.problem("wildcard_subdomain", host)
}

_faults contains fields.bad_value(["spec", "tls", index, "secretName"], entry.secretName, problem) if {
	some index, entry in input.object.spec.tls
	entry.secretName != ""
	problem := names.problem("dns_subdomain", entry.secretName)
}

_host_problem(host) := "must be a DNS name, not an IP address" if {
	names.is_ip(host)
} else := names.problem("wildcard_subdomain", host)

_path_faults(route, path) := {fields.bad_value(array.concat(path, ["path"]), text, problem) |
	text := object.get(route, "path", "")
	problem := _path_problem(text, route.pathType)
}

_path_problem(text, type) := `must start with "/"` if {
	not startswith(text, "/")
	[text, type] != ["", "ImplementationSpecific"]
} else := sprintf("must not hold %q when pathType is %q", [found, type]) if {
	type in {"Exact", "Prefix"}
	some found in regex.find_n(`//|/\.\.?(/|$)|%2[fF]`, text, 1)
}

_route := {
	"required": ["pathType", "backend"],
	"fields": {"backend": _backend, "pathType": {"enum": ["Prefix", "Exact", "ImplementationSpecific"]}},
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
