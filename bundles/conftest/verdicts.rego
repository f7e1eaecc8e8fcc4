# METADATA
# description: Puts each object to the rules for its kind.
package crosscheck.verdicts

import data.crosscheck.dispatch
import data.crosscheck.documents
import data.lib.exported
import data.lib.host
import data.lib.workloads

results(severity) := [result |
	some list in array.concat([_judge(subject, severity) | some subject in documents.subjects], _policy_results(severity))
	some result in list
]

_judge(subject, severity) := [result |
	some [id, finding] in _findings(subject, severity)
	rule := exported.rules[id]
	host.severity(rule, finding) == severity
	not host.silenced(rule, subject)
	result := object.union(host.details(id, rule, subject, finding), {"msg": host.message(id, subject, finding)})
]

# All of an object's rules run under one `with`, so that they share what the libraries work out.
_findings(subject, severity) := found if {
	ids := [id |
		some id, rule in _rules_of(workloads.group_of(subject.object.apiVersion), subject.object.kind, severity)
		_awake(rule, subject.keys)
	]
	request := {"object": subject.object, "namespace": subject.namespace, "params": {}, "complete": documents.combined}

	# regal ignore:unresolved-reference
	found := [[id, finding] | some id in ids; some finding in dispatch.findings[id]] with input as request
		with data.inventory as documents.inventory
		with data.lib.index as _index
		with data.lib.usage as _usage
}

# These are built once. Left to themselves they would be built again for every object.
default _index := {}

_index := index if index := data.lib.index with data.inventory as documents.inventory

default _usage := {}

_usage := usage if usage := data.lib.usage with data.inventory as documents.inventory

# An error rule may give warnings too, but not the other way round.
_rules_of(group, kind, severity) := {id: rule |
	some id, rule in exported.rules
	[rule.severity, severity] != ["warning", "error"]
	rule.needs_set in {false, documents.combined}
	some [wanted_group, wanted_kind] in rule.kinds
	wanted_kind in {kind, "Any"}
	wanted_group in {group, "*"}
}

_awake(rule, _) if count(rule.when) == 0

_awake(rule, keys) if {
	some key in rule.when
	key in keys
}

_policy_inputs := [found.value | some found in documents.objects] if {
	dispatch.policy_input == "document"
} else := [[{"path": found.file, "contents": found.value} | some found in documents.objects]]

_policy_results(severity) := [[_named(id, result) | some [id, level, result] in answer; level == severity] |
	some given in _policy_inputs

	answer := dispatch.policy_results with input as given
]

_named(id, result) := _named_message(id, result) if {
	is_string(result)
} else := object.union(result, _named_message(id, result.msg))

_named_message(id, msg) := {"rule": id, "msg": concat(": ", [id, msg])}
