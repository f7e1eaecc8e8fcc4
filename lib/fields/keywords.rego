package lib.fields

import data.lib.names

# The findings of one keyword on one node. Undefined or empty when it holds.
_broken("enum", allowed, node) := {object.union(bad_value(node.path, node.value, _must_be(words, node)), mended)} if {
	not node.value in allowed
	words := listed([shown(value) | some value in allowed; value != ""], "or")
	mended := recased(node.value, allowed)
}

# Each keyword names its argument for what it is.
# regal ignore:inconsistent-args
_broken("min", least, node) := {bad_value(node.path, node.value, _must_be(_range(node.shape), node))} if {
	node.value < least
	is_number(node.value)
}

_broken("max", most, node) := {bad_value(node.path, node.value, _must_be(_range(node.shape), node))} if {
	node.value > most
	is_number(node.value)
}

_broken("positive", true, node) := {bad_value(node.path, node.value, "must be greater than zero")} if {
	regex.match(`^\s*(-|\+?[0.]*([a-zA-Z]|\s*$))`, sprintf("%v", [node.value]))
}

_broken("max_length", most, node) := {fault(node.path, words)} if {
	count(node.value) > most
	words := sprintf("must be at most %d characters long, not %d", [most, count(node.value)])
}

_broken("format", format, node) := {object.union(bad_value(node.path, node.value, problem), mended)} if {
	problem := names.problem(format, node.value)
	mended := object.filter(unquoted(node.value), ["replacement" | startswith(format, "percent")])
}

_broken("required", keys, node) := {fault(array.concat(node.path, [key]), _because("is required", node)) |
	some key in keys
	object.get(node.value, key, "") in {"", 0, []}
	not _holds_zero(node, key)
}

_broken("forbidden", keys, node) := {fault(array.concat(node.path, [key]), _because("must not be set", node)) |
	some key in keys
	node.value[key]
	_present(node, key)
}

_broken("exactly_one", keys, node) := _none(given, keys, node) | _several(given, node) if {
	given := [key | some key in keys; node.value[key]; _present(node, key)]
	count(given) != 1
}

_broken("at_most_one", keys, node) := _several(given, node) if {
	given := [key | some key in keys; node.value[key]; _present(node, key)]
	count(given) > 1
}

_broken("at_least_one", keys, node) := _none([key | some key in keys; _present(node, key)], keys, node)

_broken("min_items", least, node) := {fault(node.path, words)} if {
	count(node.value) < least
	words := sprintf("has %d entries, but needs at least %d", [count(node.value), least])
}

_broken("max_items", most, node) := {fault(node.path, words)} if {
	count(node.value) > most
	words := sprintf("has %d entries, but may have at most %d", [count(node.value), most])
}

_broken("unique", true, node) := {bad_value(array.concat(node.path, [position]), node.value[position], "is repeated") |
	some position in repeats(node.value)
}

_broken("unique", key, node) := _taken([object.get(item, key, "") | some item in node.value], key, node.path) if {
	key != true
}

_broken("keys", format, node) := {_bad_key(node.path, key, problem) |
	some key, _ in node.value
	problem := names.problem(format, key)
}

_broken("labels", true, node) := labels(node.value, node.path)

# The findings for a map of labels.
labels(pairs, path) := {finding |
	some key, value in pairs
	is_string(value)
	some finding in _label_faults(key, value, path)
}

_label_faults(key, value, path) := array.concat(
	[_bad_key(path, key, problem) | problem := names.problem("qualified_name", key)],
	[bad_value(array.concat(path, [key]), value, problem) | problem := names.problem("label_value", value)],
)

# The positions in a list whose value came earlier too.
repeats(values) := {position |
	ranked := sort([[value, index] | some index, value in values])
	some rank, [value, position] in ranked
	rank > 0
	ranked[rank - 1][0] == value
}

_taken(values, key, path) := {bad_value(array.concat(path, [position, key]), value, "is already taken by an earlier entry") |
	some position in repeats(values)
	value := values[position]
	value != ""
}

_bad_key(path, key, problem) := {
	"msg": sprintf("%s key %s %s", [label(path), shown(key), problem]),
	"path": array.concat(path, [key]),
}

_present(node, key) if not object.get(node.value, key, "") in {"", 0, false, []}

_present(node, key) if _holds_zero(node, key)

_holds_zero(node, key) if {
	node.shape.fields[key].pointer
	node.value[key] in {"", 0}
}

_none(given, keys, node) := {fault(node.path, _because(sprintf("needs %s", [listed(keys, "or")]), node)) | given == []}

_several(given, node) := {{"msg": msg, "path": array.concat(node.path, [given[1]])} |
	count(given) > 1
	msg := sprintf("%s sets %s, but may set only one of them", [label(node.path), listed(given, "and")])
}

_must_be(words, node) := _because(sprintf("must be %s", [words]), node)

_range(shape) := sprintf("between %d and %d", [shape.min, shape.max]) if {
	is_number(shape.min + shape.max)
} else := sprintf("%d or more", [shape.min]) if {
	is_number(shape.min)
} else := sprintf("%d or less", [shape.max])

_because(words, node) := sprintf("%s when %s is not set", [words, node.case[0]]) if {
	node.case[1] == ""
} else := sprintf("%s when %s is %s", [words, node.case[0], shown(node.case[1])]) if {
	node.case
} else := words
