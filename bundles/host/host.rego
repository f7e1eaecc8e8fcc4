# METADATA
# description: What conftest and Gatekeeper must both do for a rule, as the runner does it in Go.
package lib.host

import data.lib.exported
import data.lib.workloads

# A subject is {"object", "namespace"}, with "file" where the host knows it.
silenced(rule, subject) if {
	some path in [[], object.get(workloads.kinds, [subject.object.kind, _group(subject)], [])]
	annotations := object.get(subject.object, array.concat(path, ["metadata", "annotations"]), {})
	some key in rule.annotations
	key in object.keys(annotations)
}

silenced(rule, subject) if {
	facts := {
		"rules": rule.names,
		"kinds": [subject.object.kind, concat("/", [_group(subject), subject.object.kind])],
		"namespaces": [subject.namespace],
		"names": [_name(subject)],
		"paths": [trim_prefix(object.get(subject, "file", ""), "./")],
	}
	some ignore in exported.ignores
	every field, patterns in ignore {
		_any_matches(patterns, facts[field])
	}
}

_any_matches(patterns, texts) if {
	some pattern in patterns
	some text in texts
	glob.match(pattern, ["/"], text)
}

severity(rule, finding) := "warning" if {
	finding.severity == "warning"
	not rule.fixed
} else := rule.severity

# Starts with the rule's id and names the object.
message(id, subject, finding) := concat("", [id, ": ", _title(subject), ": ", finding.msg, _place(subject, finding)])

details(id, rule, subject, finding) := {
	"rule": id,
	"object": {"kind": subject.object.kind, "namespace": subject.namespace, "name": _name(subject)},
	"path": _path_text(finding),
	"remediation": object.get(finding, "remedy", rule.remedy),
}

_group(subject) := workloads.group_of(subject.object.apiVersion)

_name(subject) := sprintf("%v", [object.get(subject.object, ["metadata", "name"], "")])

_title(subject) := concat(" ", [subject.object.kind, trim_prefix(concat("/", [subject.namespace, _name(subject)]), "/")])

_place(subject, finding) := sprintf(" (%s)", [concat(" in ", parts)]) if {
	parts := [part | some part in [_path_text(finding), object.get(subject, "file", "")]; part != ""]
	count(parts) > 0
} else := ""

_path_text(finding) := trim_prefix(concat("", [_step_text(step) | some step in finding.path]), ".")

_step_text(step) := concat("", [".", step]) if {
	regex.match(`^[^.\[\] =*]+$`, step)
} else := sprintf("[%v]", [step])
