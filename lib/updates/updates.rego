# METADATA
# description: |
#   A change to the judged object as the API server sees it, under `runner test --base`. Both sides have their defaults, and
#   a value that is unknown, random or encrypted is taken for unchanged. All is undefined or empty where there is no update.
package lib.updates

import data.lib.fields

# The object as the cluster has it.
before := input.update.before

# The object as the server would store it.
after := input.update.after

# The paths of the innermost fields that differ, at or below a path. A list whose length differs is one field.
changes(path) := [changed | some changed in input.update.changed; within(changed, path)]

within(path, ancestor) if array.slice(path, 0, count(ancestor)) == ancestor

# A finding that the server makes only when it creates an object. Where the cluster has the object, that is a warning.
on_create(finding) := fields.warning(object.union(finding, {"msg": msg})) if {
	is_object(input.oldObject)
	msg := concat("; ", [finding.msg, "a cluster that has the object takes this, but a new cluster refuses it"])
} else := finding

# A finding at the first of some changed paths, which says why they cannot change and how that one does.
refusal(paths, why) := {"msg": sprintf("%s; this %s%s", [why, _describe(paths[0]), _others(count(paths) - 1)]), "path": paths[0]}

_others(0) := ""

_others(1) := ", and 1 other field"

_others(number) := sprintf(", and %d other fields", [number]) if number > 1

_describe(path) := sprintf("adds %s", [_named(path, after)]) if {
	object.get(before, path, null) == null
} else := sprintf("removes %s", [_named(path, before)]) if {
	object.get(after, path, null) == null
} else := sprintf("changes %s from %s to %s", [fields.label(path), old, new]) if {
	[old, new] := [_shown(before, path), _shown(after, path)]
} else := sprintf("changes %s", [fields.label(path)])

_named(path, side) := sprintf("%s (%s)", [fields.label(path), shown]) if {
	shown := _shown(side, path)
} else := fields.label(path)

# Undefined for a structure, and for a field that may hold a credential.
_shown(side, path) := fields.shown(value) if {
	value := object.get(side, path, null)
	type_name(value) in {"string", "number", "boolean"}
	count([step | some step in path; step in _private]) == 0
}

_private := {"annotations", "args", "binaryData", "command", "data", "env", "httpHeaders", "options", "parameters", "volumeAttributes"}
