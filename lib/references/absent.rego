# METADATA
# description: |
#   Turns broken references into findings whose severity follows the evidence. absent.rego and unselected.rego gather
#   the evidence about a target that is not there, and verdict.rego weighs it.
package lib.references

import data.lib.facts
import data.lib.inventory
import data.lib.nearest
import data.lib.relations
import data.lib.spelling

# The judged object's links whose target is absent or lacks the part.
broken contains link if {
	some link in relations.links
	is_broken(link)
}

is_broken(link) if {
	not link.optional
	link.name != ""
	not _holds(link)
	not relations.undecidable(link)
}

_holds(link) if {
	resource := contents_of(link)
	not lacks_part(link, resource)
}

_holds(link) if {
	not contents_of(link)
	relations.supplied(link)
}

target_of(link) := inventory.resolve(relations.target(link))

# The findings for the broken links of these relations.
findings_of(names) := findings_for({link | some link in relations.links; link.relation in names; is_broken(link)})

# The findings for some broken links. A target that is named many times is reported at the first.
findings_for(links) := findings if {
	absent := sort([[link.path, link] | some link in links; not contents_of(link)])
	first := object.union_n([{concat("/", [link.kind, link.namespace, link.name]): [link]} |
		some [_, link] in array.reverse(absent)
	])
	findings := {_absence(link) | some [link] in first} | {contradiction(link) | some link in links; contents_of(link)}
}

_absence(link) := object.union_n([finding(msg, link.path, candidates, decided), _about(link, true), mended]) if {
	candidates := _candidates(link)
	_is_expected_here(link, candidates)
	not _copied_here(link)
	evidence := _evidence(link, candidates)
	not _is_left_to_others(link, evidence)
	decided := verdict(evidence)

	msg := sprintf("%s %q is not in %s", [inventory.bare_kind(link.kind), link.name, _where([link.namespace])])
	mended := {"replacement": candidate.meant.name | some candidate in candidates; _mends(link, candidate, evidence)}
}

_about(link, absent) := {"reference": {"kind": kind, "namespace": link.namespace, "name": link.name, "absent": absent}} if {
	kind := inventory.bare_kind(link.kind)
}

_candidates(link) := [nearest.to_link(link)] if {
	nearest.to_link(link).slip
} else := [_misspelt_release(link)] if {
	link.kind == "Service"
} else := [candidate | candidate := nearest.to_link(link)]

# A chart usually names its Service after its release.
_misspelt_release(link) := {"ref": refs[0], "slip": "typo", "how": sprintf("did you mean %q?", [name])} if {
	by_name := _installers(link.namespace)
	count(by_name) <= spelling.scan_limit
	link_suppliers(link) == []
	name := min({name | some name, "typo" in spelling.slips(link.name, object.keys(by_name))})
	refs := by_name[name][min(object.keys(by_name[name]))]
}

_evidence(link, candidates) := {
	"gaps": _gaps(link), "doubts": _doubts(link, candidates), "vital": _is_vital(link),
	"candidates": candidates, "beside": [other | other := facts.beside(_about(link, true).reference)],
}

# Nothing but a deployer or its bootstrap makes the objects of Flux and Argo CD.
_is_for_deployer(link) if regex.match(`^(argoproj\.io/AppProject|(helm|kustomize|source)\.toolkit\.fluxcd\.io/.*)$`, link.kind)

default _is_vital(_) := false

_is_vital(link) if _is_for_deployer(link)

# A route may lead to a backend of any kind, but only a Service is sure to be written by hand.
_is_vital(link) if {
	link.vital
	[link.relation, link.kind == "Service"] != ["routes to", false]
}

# A chart makes a deployer's object only if it is told to, wherever its own namespace is. A release needs its values before it has a chart.
_gaps(link) := array.concat(_sources_in(link.namespace), told) if {
	_is_for_deployer(link)
	told := [part | some part in gaps_in(""); _asks_for(lower(part.values), inventory.bare_kind(link.kind)); link.name in words_of(part)]
} else := _sources_in(link.namespace) if {
	link.relation == "takes values"
} else := gaps_in(link.namespace)

# Nearly all values have an image's "repository", which says nothing of a source.
_asks_for(values, kind) if {
	endswith(kind, "Repository")
	some word in [lower(kind), "repositories"]
	contains(values, word)
}

_asks_for(values, kind) if {
	not endswith(kind, "Repository")
	contains(values, lower(regex.find_n(`[A-Z][a-z]+$`, kind, 1)[0]))
}

_sources_in(namespace) := [part | some part in _open_parts(namespace); part.gap != ""]

_open_parts(namespace) := [part | some part in facts.suppliers(namespace); part.values == ""; not part.upstream]

_doubts(link, candidates) := _deployer_doubts(link, candidates) if {
	_is_for_deployer(link)
} else := [supplier_doubt(ref)] if {
	ref := link_suppliers(link)[0]
} else := [doubt] if {
	link.kind == "Service"
	doubt := _bootstrap_doubts(link.namespace, [link.name])[0]
} else := [{}] if {
	link.guessed
} else := [{}] if {
	# A platform often has one that is named like the repository's own, with a word more or less.
	link.namespace == ""
	candidates[0].slip == "part"
} else := [object.filter(doubt, ["why" | _is_vital(link)]) | some doubt in openings(link.namespace, candidates)]

_deployer_doubts(link, candidates) := [{"why": sprintf("this %s is suspended", [input.object.kind])}] if {
	input.object.spec.suspend == true
} else := [_gap_doubt] if {
	_open_parts(link.namespace) != []
} else := [{} | not _has_all_deployers(link, candidates)]

_has_all_deployers(_, _) if facts.whole

_has_all_deployers(link, [_]) if {
	link.relation == "belongs to"
	facts.all_seen(link.namespace)
}

# Whether the set is the place for such a target, so that its absence is worth a word.
_is_expected_here(link, _) if not link.outside

_is_expected_here(link, _) if {
	link.outside == "shared"
	link.namespace == input.namespace
}

_is_expected_here(link, _) if {
	link.outside == "shared"
	some kind in nearest.family(link.kind)
	count(inventory.everywhere(kind)) > 0
}

_is_expected_here(link, [candidate]) if {
	link.outside == "usually"
	candidate.slip == "typo"
}

_is_expected_here(link, [candidate]) if {
	link.outside == "usually"
	link.namespace != ""
	candidate.slip == "part"
	_is_spare(candidate)

	# A build that renders a chart gives the chart's references the hash too.
	not _is_generated(candidate)
}

_is_expected_here(link, [candidate]) if {
	link.outside == "usually"
	endswith(link.kind, "Class")
	candidate.slip == "part"
	facts.whole
	facts.unseen_parts == []
}

_is_left_to_others(link, evidence) if {
	evidence.gaps == []
	left_to_suppliers(link.namespace, link_suppliers(link))
}

# Flux's sources are shared, and usually kept apart from what uses them.
_is_left_to_others(link, evidence) if {
	evidence.candidates == []
	_is_for_deployer(link)
	not facts.whole
	not link.namespace in inventory.namespaces
}

# An installer's binding lists all of its components, also those that are not installed, as Flux's does.
_is_left_to_others(link, evidence) if {
	link.relation == "binds"
	not evidence.candidates[0].slip
	count([other | some other in relations.links; other.relation == "binds"; relations.target(other)]) > 1
}

# The object of another namespace is mirrored into this one.
_copied_here(link) if {
	link.kind in {"ConfigMap", "Secret"}
	some [_, ref] in nearest.namesakes(link.namespace, link.kind, link.name)
	some path in _metadata_paths
	some key, _ in object.get(inventory.resolve(ref), path, {}).annotations
	regex.match(`/(reflection-auto-enabled|replicate-to(-matching)?)$|^kubed\.appscode\.com/sync$`, key)
}

# An object's own metadata, and where makers keep that of their Secrets.
_metadata_paths := [
	["metadata"], ["spec", "secretTemplate"],
	["spec", "template", "metadata"], ["spec", "target", "template", "metadata"],
]

# Whether writing the candidate's name in the field is safe enough to be done unasked.
_mends(link, candidate, evidence) if {
	candidate.sole
	is_written(link.path, link.name)
	not link.guessed
	evidence.beside == []
	_is_plainly_meant(candidate, evidence)
}

# Whether the judged object has just this value at a path.
is_written(path, value) if {
	written := object.get(input.object, path, null)
	written == value
}

_is_plainly_meant(candidate, evidence) if {
	candidate.slip == "typo"
	evidence.gaps == []
	count([doubt | some doubt in evidence.doubts; doubt.ref]) == 0
}

_is_plainly_meant(candidate, _) if {
	candidate.slip == "typo"
	_is_spare(candidate)
}

# A generated name gets its hash in the build, and must not be written with it.
_is_plainly_meant(candidate, evidence) if {
	_weighed(evidence) == {"doubts": []}
	_is_spare(candidate)
	not _is_generated(candidate)
}

_is_generated(candidate) if regex.match(`-[2456789bcdfghkmt]{10}$`, candidate.meant.name)

_where(namespaces) := "any namespace" if {
	input.object.spec.namespaceSelector.any == true
} else := "the set" if {
	namespaces == [""]
} else := concat(" ", ["namespace", concat(" or ", [sprintf("%q", [namespace]) | some namespace in namespaces])])
