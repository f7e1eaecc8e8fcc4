# METADATA
# description: |
#   Checks a value against a shape: a table of what the API server demands of it.
#   A shape is an object with any of these keywords.
#
#   Into the value, at most twelve levels down:
#     fields       {name: shape}, for the fields that are set
#     items        a shape for each item of a list, or each value of a map
#     cases        {name: {value: shape}}: a further shape for this object when that field has that value.
#                  An absent field has the value "".
#
#   On a string or number:
#     enum, min, max, max_length
#     positive     true for a quantity that must be above zero
#     format       the name of a format in lib.names
#     pointer      true when "" and 0 are judged too. Otherwise they mean that the field is unset, as in Go.
#
#   On an object, each a list of field names:
#     required, forbidden, exactly_one, at_most_one, at_least_one
#
#   On a list or map:
#     min_items, max_items
#     unique       true, or the name of the field that tells the items apart
#     keys         the format of a map's keys
#     labels       true for a map of labels
package lib.fields

import data.lib.versions

# The findings for a value that stands at a path.
check(value, path, shape) := {finding |
	top := _levels([{"value": value, "path": path, "shape": shape}])
	node := array.concat(top, _below(top[3]))[_][_]
	some keyword, argument in node.shape
	not keyword in {"fields", "items", "cases", "pointer"}
	some finding in _broken(keyword, argument, node)
}

# Rego has no recursion, so the descent is spelt out.
_below([]) := []

_below(nodes) := array.concat(middle, _levels(_children(middle[3]))) if {
	nodes != []
	middle := _levels(_children(nodes))
}

_levels(nodes) := [nodes, second, third, _children(third)] if {
	second := _children(nodes)
	third := _children(second)
}

_children([]) := []

_children(nodes) := array.concat(array.concat(members, items), cases) if {
	nodes != []
	members := [{"value": value, "path": array.concat(node.path, [key]), "shape": shape} |
		some node in nodes
		table := node.shape.fields
		some key, value in node.value
		shape := table[key]
		[value in {"", 0}, object.get(shape, "pointer", false)] != [true, false]
	]
	items := [{"value": value, "path": array.concat(node.path, [key]), "shape": shape} |
		some node in nodes
		shape := node.shape.items
		some key, value in node.value
	]
	cases := [{"value": node.value, "path": node.path, "shape": table[value], "case": [key, value]} |
		some node in nodes
		some key, table in node.shape.cases
		value := object.get(node.value, key, "")
	]
}

# Whether an object's field holds anything but Go's zero value. An empty object counts, as a pointer to one would.
# regal ignore:rule-shadows-builtin
is_set(parent, key) if not object.get(parent, key, "") in {"", 0, false, []}

# A finding at a path, whose message is the field's name and then these words.
fault(path, words) := {"msg": concat(" ", [label(path), words]), "path": path}

# The same, with the field's value between the two.
bad_value(path, value, words) := fault(path, concat(" ", [shown(value), words]))

# What to add to a finding so that it can be mended, if the value is one of those allowed but for its case. Otherwise {}.
recased(value, allowed) := {"replacement": meant | [meant] := [other | some other in allowed; lower(other) == lower(value)]}

# The same for a whole number in quotes.
unquoted(value) := {"replacement": to_number(value) | regex.match(`^(0|[1-9]\d{0,8})$`, value)}

# A finding that the server would let pass, though something later would not.
warning(finding) := object.union(finding, {"severity": "warning"})

# A finding that is an error from a change of lib.versions on, and a warning before.
error_since(change, finding) := finding if {
	versions.has(change)
} else := warning(finding)

# A field as a message names it: the last two names of its path, as in `ports[0].protocol`.
label(path) := trim_prefix(concat("", [_step(part) | some part in array.slice(path, start, count(path))]), ".") if {
	named := [position | some position, part in path; is_string(part)]
	start := named[max([count(named) - 2, 0])]
}

label([]) := "the object"

_step(part) := sprintf("[%d]", [part]) if {
	is_number(part)
} else := concat("", [".", part]) if {
	regex.match(`^\w+$`, part)
} else := sprintf("[%q]", [part])

# A value as a message shows it: a string is quoted, and cut when long.
shown(value) := sprintf("%q...", [substring(value, 0, 80)]) if {
	is_string(value)
	count(value) > 80
} else := sprintf("%q", [value]) if {
	is_string(value)
} else := json.marshal(value)

# "a", "a or b", "a, b or c".
listed(words, _) := words[0] if count(words) == 1

listed(words, conjunction) := sprintf("%s %s %s", [concat(", ", array.slice(words, 0, last)), conjunction, words[last]]) if {
	last := count(words) - 1
	last > 0
}

# The length of a string in bytes, where count gives characters.
bytes(text) := count(hex.encode(text)) / 2
