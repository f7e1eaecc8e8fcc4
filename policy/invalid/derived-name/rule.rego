# METADATA
# title: Name leaves no room for what is made from it
# description: >-
#   Controllers put the name of a Job, CronJob or StatefulSet into labels and host names, which hold 63
#   characters.
# custom:
#   severity: error
#   kinds: [CronJob, Job, StatefulSet]
#   remedy: Shorten the name.
package policy.derived_name

import data.lib.fields
import data.lib.names

default _path := ["metadata", "generateName"]

_path := ["metadata", "name"] if {
	fields.is_set(input.object.metadata, "name")
}

# The name, or one like those that the server makes from generateName.
_name := input.object.metadata.name if {
	_path[1] == "name"
} else := concat("", [substring(input.object.metadata.generateName, 0, 58), "xxxxx"])

findings contains _too_long(52, "the names of its Jobs add 11") if {
	input.object.kind == "CronJob"
	count(_name) > 52
}

findings contains fields.warning(_too_long(52, "a label of its pods adds 11, so they would be refused")) if {
	input.object.kind == "StatefulSet"
	count(_name) > 52
	count(_name) <= 63
}

findings contains _too_long(63, "it becomes a label of its pods") if _overflows_label

findings contains fields.fault(_path, words) if {
	input.object.kind == "Job"
	input.object.spec.completionMode == "Indexed"
	not _overflows_label
	names.valid("dns_subdomain", _name)

	last := object.get(input.object.spec, "completions", 1) - 1
	last >= 0
	host := sprintf("%s-%d", [_name, last])
	words := sprintf("gives an indexed pod the host name %q, which %s", [host, names.problem("dns_label", host)])
}

_overflows_label if {
	input.object.kind == "Job"
	count(_name) > 63
	not input.object.spec.manualSelector
}

_too_long(most, reason) := {"msg": msg, "path": _path} if {
	msg := sprintf("the name has %d characters, but a %s's may have %d, because %s", [count(_name), input.object.kind, most, reason])
}
