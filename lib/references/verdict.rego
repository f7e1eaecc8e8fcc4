package lib.references

import data.lib.facts
import data.lib.index
import data.lib.inventory
import data.lib.nearest
import data.lib.wording

# What to make of an absent target. This is the only place that decides it. The evidence has:
#
#   gaps        the unseen parts of the set that could supply the target
#   doubts      the other reasons why it might exist after all, each {"why"?, "ref"?}
#   vital       true when such a target is sure to be written in the repository
#   candidates  the nearest candidate, if there is one
#   beside      the target, if a set that may go to the same cluster has it
#
# The result is {"gap"} for an absence that is only counted with that gap, or {"doubts"}, where no doubt means an error.
# It is undefined when there is nothing to say.
verdict(evidence) := _weighed(evidence) if {
	evidence.beside == []
} else := {"doubts": [neighbour_doubt(evidence.beside[0])]} if {
	_weighed(evidence).doubts == []
}

_weighed(evidence) := {"doubts": array.concat([doubt | some doubt in evidence.doubts; doubt.ref], [_gap_doubt])} if {
	evidence.gaps != []
	_is_telling(evidence.candidates[0])
} else := {"gap": evidence.gaps[0].gap} if {
	evidence.gaps != []
} else := {"doubts": evidence.doubts} if {
	evidence.doubts != []
} else := {"doubts": []} if {
	evidence.vital
} else := {"doubts": []} if {
	_is_spare(evidence.candidates[0])
} else := {"doubts": [{}]}

_gap_doubt := {"why": "something that is not seen may supply it"}

# Whether a candidate says more than that a chart names its objects much as their neighbours are named.
_is_telling(candidate) if candidate.slip in {"kind", "label", "namespace", "typo"}

_is_telling(candidate) if {
	candidate.slip == "part"
	not inventory.built_in_versions[candidate.meant.kind]
}

_is_telling(candidate) if _is_spare(candidate)

# Whether a candidate is one slip away, and has no use unless it is the one that is meant.
_is_spare(candidate) if {
	candidate.slip
	candidate.meant
	not nearest.is_used(candidate.meant)
	not _is_in_values(candidate.meant)
}

_is_in_values(meant) if {
	some part in facts.suppliers(meant.namespace)
	meant.name in words_of(part)
}

# The names that an unseen chart's values may hold.
words_of(part) := {word | some word in regex.find_n(`[a-z0-9][a-z0-9.-]*`, part.values, -1)}

neighbour_doubt(other) := {
	"why": sprintf("%s %q of the set %q may be the one that is meant", [other.kind, other.name, other.set]),
	"remedy": "If these are deployed together, name them as one of the `sets` in the config. Otherwise correct the reference.",
}

supplier_doubt(ref) := {"ref": ref, "why": sprintf("%s may supply it", [wording.ref(ref, input.namespace)])}

# The gaps that could supply an object of a namespace. Any could supply a cluster-scoped one.
gaps_in(namespace) := [part | some part in _parts_in(namespace); part.gap != ""]

_parts_in("") := facts.unseen_parts

_parts_in(namespace) := [part | some part in facts.suppliers(namespace); not _is_far(part, namespace)] if namespace != ""

# Another project's manifests hardly add to a namespace that the repository fills itself, unless it is named for that project.
_is_far(part, namespace) if {
	part.upstream
	_is_settled(namespace)
	not contains(replace(part.gap, "-", ""), split(namespace, "-")[0])
}

# The reasons, other than gaps, why the set may not hold all of a namespace.
openings(namespace, candidates) := [{"why": "something that Flux, Argo CD or another installer applies may supply it"}] if {
	some target in [namespace, "*"]
	ref := _installers(target)[_][_][0]
	not facts.applied_by(ref)
} else := [{"why": "another project's manifests, which are not seen, may supply it"}] if {
	not candidates[0].slip
	facts.suppliers(namespace)[_].upstream
} else := [{"why": sprintf("a chart that is installed with %s may supply it", [facts.stray_values])}] if {
	every candidate in candidates {
		not _is_telling(candidate)
	}
} else := [] if {
	facts.accounted
	_parts_in(namespace) == []

	# Every platform runs workloads of its own here.
	namespace != "kube-system"

	# What a controller made has siblings that no manifest shows.
	not input.object.metadata.ownerReferences[0]
	_is_settled(namespace)
	every scope in [namespace, _cluster] {
		not _crowded(scope)
	}
} else := [{}]

_is_settled(namespace) if has_workload(namespace)

_is_settled(namespace) if facts.founded(namespace)

_is_settled("") if facts.whole

_is_settled("") if has_workload(input.namespace)

has_workload(namespace) if count(index.pods[namespace].members) > 0

_crowded(scope) if index.operated[scope].count > count(index.operated[scope].resources)

# The finding for a verdict. It names the nearest candidate, if any.
finding(msg, path, candidates, decided) := {"msg": msg, "path": path, "gap": decided.gap} if {
	decided.gap
} else := object.union_n(array.concat([lowered_by(decided.doubts), {"msg": text, "path": path, "related": related}], remedies)) if {
	reasons := array.slice([doubt | some doubt in decided.doubts; doubt.why], 0, 1)
	remedies := [object.filter(reason, ["remedy"]) | some reason in reasons]
	text := concat("; ", array.concat(
		array.concat([msg], [reason.why | some reason in reasons]),
		[candidate.how | some candidate in candidates],
	))
	related := array.concat(
		[object.union(candidate.ref, {"msg": "the nearest candidate"}) | some candidate in candidates],
		[object.union(reason.ref, {"msg": "may supply the target"}) | some reason in reasons],
	)
}

# What lowers a finding to a warning, if there is any doubt.
lowered_by(doubts) := {"severity": "warning"} if {
	count(doubts) > 0
} else := {}

# A finding about a target that is there, and lacks a key, port or permission. That is an error, unless the
# target may be another set's definition, or the caller has doubts of its own.
contradicted(found, ref, doubts) := object.union(found, lowered_by(doubts)) if {
	not facts.beside(ref)
} else := object.union(found, {"msg": concat("; ", [found.msg, doubt.why]), "remedy": doubt.remedy, "severity": "warning"}) if {
	doubt := neighbour_doubt(facts.beside(ref))
}
