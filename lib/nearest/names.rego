# METADATA
# description: |
#   The object that a broken reference probably meant: {"ref", "how"}, where "how" says how it differs.
#   Each search is bounded, so that a set in which every reference is broken is not all pairs.
package lib.nearest

import data.lib.inventory
import data.lib.spelling
import data.lib.wording

# For a link: its name in a related kind, else in another namespace, else a name spelt almost alike.
to_link(link) := {"ref": ref, "how": sprintf("the nearest is %s, of another kind", [wording.ref(ref, link.namespace)])} if {
	ref := _other_kind(link)
} else := {"ref": ref, "how": sprintf("the nearest is %s (%s), of another API group", [text, ref.apiVersion])} if {
	ref := _other_group(link)
	text := wording.ref(ref, link.namespace)
} else := {"ref": ref, "how": sprintf("the nearest is %s", [wording.ref(ref, link.namespace)])} if {
	ref := namesakes(link)[0]
} else := {"ref": ref, "how": sprintf("did you mean %q?", [ref.name])} if {
	ref := inventory.find(link.namespace, link.kind, spelling.closest(link.name, _alike(link)))
}

# The refs of the objects of a link's kind and name in other namespaces.
namesakes(link) := [inventory.find(namespace, link.kind, link.name) |
	link.namespace != ""
	some namespace in _may_hold(link.kind, link.name)
]

# The namespaces in which to look for a candidate.
default other_namespaces := {"default"}

other_namespaces := inventory.namespaces if count(inventory.namespaces) <= spelling.scan_limit

_may_hold(kind, name) := namespaces if {
	version := inventory.built_in_versions[kind][0]
	namespaces := {namespace | some namespace in other_namespaces; data.inventory.namespace[namespace][version][kind][name]}
} else := other_namespaces

_families := [
	["Deployment", "argoproj.io/Rollout", "StatefulSet", "DaemonSet", "ReplicaSet", "DeploymentConfig", "PodTemplate"],
	["ConfigMap", "Secret"],
	["Role", "ClusterRole"],
	["argoproj.io/AnalysisTemplate", "argoproj.io/ClusterAnalysisTemplate"],
	[
		"source.toolkit.fluxcd.io/HelmRepository", "source.toolkit.fluxcd.io/OCIRepository",
		"source.toolkit.fluxcd.io/GitRepository", "source.toolkit.fluxcd.io/Bucket",
	],
]

_other_kind(link) := [inventory.find(namespace, kind, link.name) |
	some family in _families
	link.kind in family
	some kind in family
	kind != link.kind
	some namespace in {link.namespace, input.namespace, ""}
][0]

_other_group(link) := [{"apiVersion": version, "kind": kind, "namespace": link.namespace, "name": link.name} |
	kind := inventory.bare_kind(link.kind)
	data.inventory.namespace[link.namespace][version][kind][link.name]
][0]

_alike(link) := spelling.near(link.name, object.keys(by_name)) if {
	by_name := inventory.objects(link.namespace, link.kind)
	count(by_name) <= spelling.scan_limit
} else := {name |
	by_name := inventory.objects(link.namespace, link.kind)
	some name in spelling.corrections(link.name)
	by_name[name]
}
