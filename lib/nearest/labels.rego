package lib.nearest

import data.lib.inventory
import data.lib.selectors
import data.lib.settings
import data.lib.spelling
import data.lib.wording

# For a selection: the member that is fewest labels off, or one that fits in another namespace.
# The result also has "lacks", the selector's labels whose key the member does not have at all,
# and "slip" if it is just one slip away.
to_selection(selection) := object.union({"ref": member.ref, "how": how, "lacks": lacks}, _slip(selection, member)) if {
	[_, _, member] := min({[_distance(selection, member), id, member] |
		count(selection.namespaces) <= 20
		some namespace in selection.namespaces
		some id in _plausible(selection.table, namespace, object.get(selection.selector, "matchLabels", {}))
		member := inventory.table_of(selection.table, namespace).members[id]
	} | _elsewhere(selection))

	lacks := object.remove(object.get(selection.selector, "matchLabels", {}), member.labels)
	home := concat("", [input.namespace | input.namespace in selection.namespaces])
	how := concat(", which ", array.concat(
		[concat("", ["the nearest is ", wording.ref(member.ref, home)])],
		[concat(" and ", found) | found := _differences(selection.selector, member); count(found) > 0],
	))
}

_slip(selection, member) := {"slip": "namespace"} if {
	not member.ref.namespace in selection.namespaces
} else := {"slip": "label"} if {
	[key] := [key | some key, value in selection.selector.matchLabels; not inventory.has_label(member, key, value)]
	_is_mistaken(member, key, selection.selector.matchLabels)
} else := {}

_is_mistaken(member, key, wanted) if spelling.slip(wanted[key], member.labels[key]) == "typo"

# The value is there under another key.
_is_mistaken(member, key, wanted) if {
	not member.labels[key]
	wanted[key] in member.labels
}

# A member that is named like the judged object is plainly the one that is meant.
_is_mistaken(member, key, wanted) if {
	member.ref.name == input.object.metadata.name
	count(wanted) > 1
	not member.labels[key]
}

_is_mistaken(member, key, wanted) if {
	member.ref.name == input.object.metadata.name
	spelling.slip(wanted[key], member.labels[key])
}

# A member that fits elsewhere is nearer than one with an unrelated value, and further than a misspelling.
_elsewhere(selection) := {[2.5, id, member] |
	settings.index_kept
	some key, value in array.slice(_pairs(selection.selector), 0, 1)[0]
	table := selection.table
	some namespace in other_namespaces
	inventory.table_of(table, namespace).by_label[key][value]
	ids := inventory.candidates(selection.table, namespace, selection.selector)
	count(ids) <= _few
	some id, _ in ids
	member := inventory.table_of(selection.table, namespace).members[id]
	inventory.selects(selection.selector, member)
}

# A selector's labels, those that tend to name an application first.
_pairs(selector) := array.concat(
	[{key: selector.matchLabels[key]} | some key in ["app.kubernetes.io/name", "app"]],
	[{key: value} | some key, value in selector.matchLabels],
)

# A label that more members share says little about which one was meant.
_few := 12

# The ids of the members that share a rare label with a selector, have a value spelt alike,
# or are named like the judged object or one of the values.
_plausible(table, namespace, labels) := {id |
	by_label := inventory.table_of(table, namespace).by_label
	some [key, value] in union({
		{[key, value] | some key, value in labels},
		{[key, alike] | some key, value in labels; not by_label[key][value]; some alike in _values_like(table, namespace, key, value)},
		{["", value] | some value in labels},
		{["", input.object.metadata.name]},
	})
	count(by_label[key][value]) <= _few
	some id, _ in by_label[key][value]
}

_values_like(table, namespace, key, value) := spelling.near(value, object.keys(by_value)) if {
	by_value := object.get(inventory.table_of(table, namespace).by_label, key, {})
	count(by_value) <= spelling.scan_limit
} else := spelling.corrections(value)

_distance(selection, member) := sum(array.concat(
	[_cost(value, object.get(member.labels, key, "")) |
		some key, value in selection.selector.matchLabels
		not inventory.has_label(member, key, value)
	],
	[-1 | member.ref.name == input.object.metadata.name],
))

# Values that begin or end alike are taken for a misspelling.
_cost(wanted, found) := 2 if {
	found != ""
	half := ceil(count(wanted) / 2)
	true in {
		startswith(found, substring(wanted, 0, half)), endswith(found, substring(wanted, half, -1)),
		startswith(wanted, found),
	}
} else := 3

_differences(selector, member) := array.concat(
	[_instead(member, key) | some key, value in selector.matchLabels; not inventory.has_label(member, key, value)],
	[sprintf("fails %q", [wording.expression(expression)]) |
		some expression in selector.matchExpressions
		not selectors.satisfies(member.labels, expression)
	],
)

_instead(member, key) := sprintf("has %s=%v", [key, member.labels[key]]) if {
	member.labels[key]
} else := sprintf("has no label %s", [key])
