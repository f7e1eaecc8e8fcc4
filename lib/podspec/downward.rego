package lib.podspec

import data.lib.fields
import data.lib.names
import data.lib.quantities

# The findings for the fieldRef and resourceFieldRef of a variable or file, which may name these fields of the pod.
downward(place, field_paths) := union({
	check(place, _references),
	{bad_value(place, ["fieldRef", "fieldPath"], words) |
		words := _field_problem(place.spec.fieldRef.fieldPath, field_paths)
	},
	{bad_value(place, ["resourceFieldRef", "divisor"], words) |
		words := _divisor_problem(place.spec.resourceFieldRef)
	},
})

_references := {"fields": {
	"fieldRef": {"required": ["fieldPath"], "fields": {"apiVersion": {"enum": ["v1"]}}},
	"resourceFieldRef": {"required": ["resource"], "fields": {"resource": {"match": [
		`^(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.*)$`,
		`must be "limits." or "requests." and then cpu, memory, ephemeral-storage or hugepages-<size>`,
	]}}},
}}

_subscript := `^metadata\.(labels|annotations)\['(.*)'\]$`

_field_problem(field_path, _) := sprintf("has a key that %s", [names.problem("qualified_name", folded)]) if {
	[[_, kind, key]] := regex.find_all_string_submatch_n(_subscript, field_path, 1)
	folded := {"labels": key, "annotations": lower(key)}[kind]
}

_field_problem(field_path, allowed) := sprintf("must be %s", [fields.listed(choices, "or")]) if {
	field_path != ""
	not _current_name(field_path) in allowed
	not regex.match(_subscript, field_path)

	choices := array.concat(allowed, ["metadata.labels['<key>']", "metadata.annotations['<key>']"])
}

_current_name(field_path) := object.get({"spec.host": "spec.nodeName"}, field_path, field_path)

_divisor_problem(reference) := "must be 1m or 1" if {
	endswith(reference.resource, ".cpu")
	not _is_unit(reference.divisor, {0.001, 1}, set())
}

_divisor_problem(reference) := "must be 1, or 1 with a suffix such as k, M, Ki or Mi" if {
	regex.match(`\.(memory|ephemeral-storage|hugepages-.*)$`, reference.resource)
	not _is_unit(reference.divisor, {1, 1e3, 1e6, 1e9, 1e12, 1e15, 1e18}, {bits.lsh(1, n) | some n in _binary_powers})
}

_binary_powers := [10, 20, 30, 40, 50, 60]

# The server compares canonical spellings, which keep the notation: 1024Ki is 1Mi, but 1024 is not 1Ki, nor 1e3 1k.
_is_unit(divisor, _, _) if not quantities.value(divisor)

_is_unit(divisor, decimal, binary) if {
	some unit in (_units(trim_space(sprintf("%v", [divisor])), decimal, binary) | {0, 1})
	quantities.value(divisor) == unit
}

_units(text, decimal, binary) := binary if {
	endswith(text, "i")
} else := set() if {
	regex.match(`[eE][-+]?\d+$`, text)
} else := decimal
