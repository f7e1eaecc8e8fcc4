package lib.references

import data.lib.facts
import data.lib.index
import data.lib.inventory
import data.lib.products
import data.lib.workloads

# The refs of the releases and custom resources that look as if they make a link's target.
link_suppliers(link) := array.concat(_installers_named(link.namespace, [link.name]), [resource.ref |
	some resource in _custom_resources(link.namespace)
	not workloads.is_operated(resource.ref)
	resource.ref.kind != inventory.bare_kind(link.kind)
	_suggests_name(resource, link.name)
]) if {
	_installable(inventory.bare_kind(link.kind), object.get(link, "vital", false))
} else := [resource.ref |
	link.kind in {"ConfigMap", "PersistentVolumeClaim", "Secret"}
	some resource in _custom_resources(link.namespace)
	not products.table[resource.ref.kind][workloads.group_of(resource.ref.apiVersion)]
	_is_named_for(resource, link.name)
]

_installable(kind, _) if kind in {"Service", "ServiceAccount"}

_installable(kind, _) if workloads.kinds[kind]

_installable(_, true)

# The same for what a selection should find.
selection_suppliers(selection) := array.concat(_installers_named(namespace, [value | some value in labels]), [resource.ref |
	some resource in _custom_resources(namespace)
	_suggests_labels(resource, labels)
]) if {
	[namespace] := selection.namespaces
	labels := selection.selector.matchLabels
} else := []

# Whether a namespace's applications all come from releases and operators, and one of them looks like the supplier.
# The set then says nothing about the target. A Kustomization is no such sign, as it names a folder of manifests.
left_to_suppliers(namespace, suppliers) if {
	suppliers != []
	not has_workload(namespace)
	some ref in suppliers
	ref.kind != "Kustomization"
}

# Argo CD and Flux are mostly installed before anything that they deploy, and from outside the repository.
# Each is known by the names of its Services and pods, and is in the set if it has a pod with these labels.
_deployers := {
	"Argo CD": {
		"parts": `(^|-)argocd-(((dex-|repo-)?server|redis|(application|applicationset|notifications)-controller)(-metrics)?|metrics)$`,
		"labels": {"app.kubernetes.io/name": "argocd-repo-server"},
	},
	"Flux": {"parts": `^(helm|kustomize|notification|source)-controller$`, "labels": {"app": "source-controller"}},
}

# The doubt about a Service or pod that goes by one of these names, if the set lacks the deployer whose part that is.
_bootstrap_doubts(namespace, names) := [{"why": sprintf("the set does not install %s, which may supply it", [tool])} |
	some tool, deployer in _deployers
	some name in names
	regex.match(deployer.parts, name)
	[tool, namespace == "flux-system"] != ["Flux", false]
	count(inventory.pods_matching(namespace, deployer.labels)) == 0
]

# A chart names what it makes after its release, with words before or after.
_installers_named(namespace, names) := [by_kind[min(object.keys(by_kind))][0] |
	some target in [namespace, "*"]
	by_name := _installers(target)
	some name in names
	words := split(name, "-")
	some start, _ in words
	some end in numbers.range(count(words), start + 1)
	by_kind := by_name[concat("-", array.slice(words, start, end))]
]

# Those whose objects the set does not show.
_installers(target) := {name: unfollowed |
	# regal ignore:unresolved-reference
	some name, by_kind in index.installers[""][target]
	unfollowed := {kind: refs | some kind, refs in by_kind; not facts.followed(refs[0])}
	count(unfollowed) > 0
}

_custom_resources(namespace) := [resource |
	some scope in [namespace, _cluster]
	some resource in index.operated[scope].resources
]

_cluster := ""

# Operators name what they make after the resource, its kind or themselves.
_suggests_name(resource, name) if {
	some word in [lower(resource.ref.kind), split(resource.ref.apiVersion, ".")[0]]
	_has_word(name, word)
}

_suggests_name(resource, name) if _is_named_for(resource, name)

_suggests_name(resource, name) if ["app.kubernetes.io/name", name] in resource.fields

_has_word(name, word) if contains(concat("", ["-", name, "-"]), concat("", ["-", word, "-"]))

_is_named_for(resource, name) if _has_word(name, resource.ref.name)

_is_named_for(resource, name) if {
	some [key, value] in resource.fields
	value == name
	regex.match(`^[A-Za-z]*[Nn]ame$`, key)
}

# The resource carries some of the labels, and contradicts none.
_suggests_labels(resource, labels) if {
	mentioned := {key | some [key, _] in resource.fields; labels[key]}
	carried := {key | some key in mentioned; [key, labels[key]] in resource.fields}
	count(carried) > 0

	# Every object has a field called "name", whatever its labels.
	count((mentioned - carried) - {"name"}) == 0
}

_suggests_labels(resource, labels) if {
	not workloads.is_operated(resource.ref)
	some value in labels
	_suggests_name(resource, value)
}

# Older operators gave other labels than those that lib.workloads knows.
_suggests_labels(resource, labels) if labels[lower(resource.ref.kind)] == resource.ref.name

# A label in the operator's own domain, such as strimzi.io/cluster.
_suggests_labels(resource, labels) if {
	not workloads.is_operated(resource.ref)
	domain := regex.find_n(`[^.]+\.[^.]+/`, resource.ref.apiVersion, 1)[0]
	some key, _ in labels
	contains(key, domain)
}
