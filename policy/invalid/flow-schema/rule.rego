# METADATA
# title: FlowSchema is invalid
# description: >-
#   A FlowSchema names a priority level, and each of its rules needs subjects and what they ask for. The schemas
#   `exempt` and `catch-all` are fixed.
# custom:
#   severity: error
#   remedy: Correct the field. `runner explain FlowSchema.spec` describes the choices.
#   kinds: [FlowSchema]
package policy.flow_schema

import data.lib.fields

_spec := object.get(input.object, "spec", {})

findings contains finding if some finding in fields.check(_spec, ["spec"], _shape)

findings contains fields.bad_value(["spec", "matchingPrecedence"], 1, `is only for the FlowSchema "exempt"`) if {
	_spec.matchingPrecedence == 1
	not input.object.metadata.name == "exempt"
}

findings contains fields.fault(["spec"], sprintf("of the FlowSchema %q is fixed by the server", [input.object.metadata.name])) if {
	_fixed[input.object.metadata.name] != _spec
}

findings contains fields.fault(array.concat(rule.path, [key]), `has "*", so it may have no other entry`) if {
	some rule in _requests
	some key, list in rule.spec
	count(list) > 1
	"*" in list
}

findings contains fields.fault(array.concat(rule.path, ["namespaces"]), "is required unless clusterScope is true") if {
	some rule in _requests
	rule.path[3] == "resourceRules"
	not fields.is_set(rule.spec, "namespaces")
	not rule.spec.clusterScope
}

_requests contains {"spec": spec, "path": ["spec", "rules", position, list, index]} if {
	some position, rule in _spec.rules
	some list in ["resourceRules", "nonResourceRules"]
	some index, spec in rule[list]
}

_shape := {
	"required": ["priorityLevelConfiguration"],
	"fields": {
		"distinguisherMethod": {"required": ["type"], "fields": {"type": {"enum": ["ByUser", "ByNamespace"]}}},
		"matchingPrecedence": {"min": 1, "max": 10000},
		"priorityLevelConfiguration": {"required": ["name"], "fields": {"name": {"format": "dns_subdomain"}}},
		"rules": {"items": _rule},
	},
}

_rule := {
	"required": ["subjects"],
	"at_least_one": ["resourceRules", "nonResourceRules"],
	"fields": {
		"subjects": {"items": _subject},
		"resourceRules": {"items": {
			"required": ["verbs", "apiGroups", "resources"],
			"fields": {"verbs": _verbs, "namespaces": {"items": {"match": _namespace}}},
		}},
		"nonResourceRules": {"items": {
			"required": ["verbs", "nonResourceURLs"],
			"fields": {"verbs": _verbs, "nonResourceURLs": {"items": {"match": _url}}},
		}},
	},
}

_subject := {
	"required": ["kind"],
	"fields": {
		"kind": {"enum": ["ServiceAccount", "User", "Group"]},
		"group": {"required": ["name"]},
		"user": {"required": ["name"]},
		"serviceAccount": {
			"required": ["name", "namespace"],
			"fields": {"name": {"match": _account, "max_length": 253}, "namespace": {"format": "dns_label"}},
		},
	},
	"cases": {"kind": {
		"Group": {"required": ["group"], "forbidden": ["serviceAccount", "user"]},
		"ServiceAccount": {"required": ["serviceAccount"], "forbidden": ["group", "user"]},
		"User": {"required": ["user"], "forbidden": ["group", "serviceAccount"]},
	}},
}

_verbs := {"items": {"enum": ["get", "list", "create", "update", "delete", "deletecollection", "patch", "watch", "proxy", "*"]}}

_namespace := [`^(\*|[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)$`, `must be "*" or the name of a namespace`]

_account := [`^(\*|[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$`, `must be "*" or the name of a ServiceAccount`]

_url := [`^(\*|(/[^/ *]+)+|(/[^/ *]+)*/\*?)$`, `must be "*" or a path such as "/healthz" or "/metrics/*"`]

_fixed := {
	"exempt": {
		"matchingPrecedence": 1,
		"priorityLevelConfiguration": {"name": "exempt"},
		"rules": _everything(["system:masters"]),
	},
	"catch-all": {
		"distinguisherMethod": {"type": "ByUser"},
		"matchingPrecedence": 10000,
		"priorityLevelConfiguration": {"name": "catch-all"},
		"rules": _everything(["system:unauthenticated", "system:authenticated"]),
	},
}

_everything(groups) := [{
	"subjects": [{"kind": "Group", "group": {"name": name}} | some name in groups],
	"resourceRules": [{"verbs": ["*"], "apiGroups": ["*"], "resources": ["*"], "namespaces": ["*"], "clusterScope": true}],
	"nonResourceRules": [{"verbs": ["*"], "nonResourceURLs": ["*"]}],
}]
