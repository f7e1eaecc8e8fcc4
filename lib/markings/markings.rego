# METADATA
# description: The labels and annotations of the judged object, on itself and on its pod template.
package lib.markings

import data.lib.matchers
import data.lib.workloads

# The maps of `field` ("labels" or "annotations") that a level covers, each {"path", "entries"}.
# The two levels of a bare Pod are one place.
places(field, level) := {{"path": path, "entries": object.get(input.object, path, {})} |
	some name, root in _roots
	{name, "either", "both"}[level]
	path := array.concat(root, ["metadata", field])
}

# Findings for an entry {"key", "value", "level"} that the object lacks.
missing(field, wanted) := {_finding(field, wanted, place, _where(place)) |
	some place in places(field, wanted.level)
	not _holds(place, wanted)
} if {
	wanted.level != "either"
} else := set() if {
	some place in places(field, "either")
	_holds(place, wanted)
} else := set() if {
	# The template that a Rollout borrows is judged with the workload that holds it.
	input.object.spec.workloadRef
	workloads.template_path(input.object)
} else := {_finding(field, wanted, _nearest(field, wanted), _anywhere)}

_roots["object"] := []

# A template that lacks its spec has its metadata all the same.
_roots["pod"] := path if {
	path := workloads.template_path(input.object)
	is_object(object.get(input.object, path, null))
	not input.object.spec.workloadRef
}

_holds(place, wanted) if {
	some key in _keys(place, wanted)
	matchers.matches(wanted.value, place.entries[key])
}

_keys(place, wanted) := [key | some key, _ in place.entries; matchers.matches(wanted.key, key)]

# A place that has the key, with the wrong value, is the one to mend.
_nearest(field, wanted) := place if {
	place := min({keyed | some keyed in places(field, "either"); _keys(keyed, wanted) != []})
} else := min(places(field, "object"))

_finding(field, wanted, place, where) := {
	"msg": sprintf("the value of %s %q does not match %q", [trim_suffix(field, "s"), key, wanted.value]),
	"path": array.concat(place.path, [key]),
} if {
	key := min(_keys(place, wanted))
} else := {"msg": sprintf("no %s matches %q on %s", [trim_suffix(field, "s"), wanted.key, where]), "path": place.path}

_where(place) := "the object" if {
	place.path[0] == "metadata"
} else := "the pod template"

default _anywhere := "the object"

_anywhere := "the object or its pod template" if _roots.pod != []
