# METADATA
# description: How admission webhooks and policies choose their requests, and what the API server demands of that.
package lib.admission

import data.lib.fields

failure_policy := {"enum": ["Fail", "Ignore"], "pointer": true}

match_policy := {"enum": ["Equivalent", "Exact"], "pointer": true}

not_blank := {"match": [`\S`, "must not be blank"]}

match_conditions := {
	"max_items": 64,
	"unique": "name",
	"items": {
		"required": ["name", "expression"],
		"fields": {"name": {"format": "qualified_name"}, "expression": not_blank},
	},
}

# The findings for a list of rules, each of which names operations and resources.
rules(list, path) := {finding |
	some position, rule in list
	here := array.concat(path, [position])
	some finding in union({fields.check(rule, here, _rule), _lone_wildcards(rule, here), _overlaps(rule, here)})
}

_rule := {
	"required": ["operations", "apiGroups", "apiVersions", "resources"],
	"fields": {
		"apiVersions": {"items": _not_empty},
		"operations": {"items": {"enum": ["CREATE", "UPDATE", "DELETE", "CONNECT", "*"]}},
		"resourceNames": {"unique": true, "items": {"format": "path_segment"}},
		"resources": {"items": _not_empty},
		"scope": {"enum": ["Cluster", "Namespaced", "*"], "pointer": true},
	},
}

_not_empty := {"avoid": [`^$`, "must not be empty"]}

_lone_wildcards(rule, path) := {fields.fault(array.concat(path, [key]), words) |
	some key, wildcard in {"operations": "*", "apiGroups": "*", "apiVersions": "*", "resources": "*/*"}
	count(rule[key]) > 1
	wildcard in rule[key]
	words := sprintf("has %q, so it may have no other entry", [wildcard])
}

_overlaps(rule, path) := {fields.bad_value(array.concat(path, ["resources", position]), resource, words) |
	not "*/*" in rule.resources
	some position, resource in rule.resources
	words := sprintf("is already covered by %q", [min(_covering(rule.resources, position))])
}

# The server minds a subresource only after its wildcard, and of plain resources only the last.
_covering(resources, position) := {wildcard |
	some wildcard in [concat("/", [name, "*"]), concat("/", ["*", subresource])]
	wildcard in array.slice(resources, 0, position)
} if {
	[[_, name, subresource]] := regex.find_all_string_submatch_n(`(?s)^([^/]*)/(.*)$`, resources[position], 1)
} else := {"*"} if {
	"*" in resources
	resources[position] != "*"
	position == max({index | some index, other in resources; regex.match(`^[^/]+$`, other)})
}
