package lib.references

import data.lib.facts
import data.lib.inventory

# The relations between the objects of Flux or Argo CD, which nothing but a deployer or its bootstrap makes.
deployer_relations := {"belongs to", "depends on", "source"}

# The reasons why such a target might exist after all.
deployer_doubts(link, candidates) := [{"why": "something that is not seen may supply it"}] if {
	_may_be_unseen(link)
} else := [] if {
	facts.whole
} else := [] if {
	link.relation == "belongs to"
	candidates != []
	facts.all_seen(link.namespace)
} else := [{}]

# Whether there is nothing to say of an absent target that has no candidate.
left_to_deployers(link, []) if {
	link.relation in deployer_relations
	facts.whole
	_may_be_unseen(link)
}

# Flux's sources are shared, and usually kept apart from what uses them.
left_to_deployers(link, []) if {
	link.relation in deployer_relations
	not facts.whole
	not link.namespace in inventory.namespaces
}

_may_be_unseen(link) if {
	some supplier in facts.suppliers(link.namespace)
	supplier.values == ""
}

# A chart makes such an object only if it is told to, wherever its own namespace is.
_may_be_unseen(link) if {
	word := lower(regex.find_n(`[A-Z][a-z]+$`, link.kind, 1)[0])
	some supplier in facts.unseen_parts
	contains(lower(supplier.values), word)
	link.name in regex.find_n(`[a-z0-9][a-z0-9.-]*`, supplier.values, -1)
}
