# METADATA
# description: |
#   The object that a broken reference probably meant: {"ref", "how"}, where "how" says how it differs.
#   Each search is bounded, so that a set in which every reference is broken does not take quadratic time.
package lib.nearest

import data.lib.index
import data.lib.inventory
import data.lib.relations
import data.lib.settings
import data.lib.spelling
import data.lib.usage
import data.lib.wording

# For a link: its name in a related kind, else a misspelling, else its name in another namespace, else a name that is much alike.
# Where the candidate is only made by another object, "ref" is that maker. The result also has:
#
#   meant  the candidate's own {"kind", "namespace", "name"}
#   slip   "kind", "namespace", "typo" or "part", if it is just one slip away
#   sole   true when no other name is as near
to_link(link) := {"ref": ref, "meant": _meant(link, kind, namespace), "slip": "kind", "how": how} if {
	[kind, namespace, ref] := _other_kind(link)[0]
	how := sprintf("the nearest is %s, of another kind", [wording.ref(_meant(link, kind, namespace), link.namespace)])
} else := {"ref": ref, "meant": ref, "slip": "kind", "how": how} if {
	ref := _other_group(link)
	how := sprintf("the nearest is %s (%s), of another API group", [wording.ref(ref, link.namespace), ref.apiVersion])
} else := candidate if {
	candidate := _misspelt(link.namespace, link.kind, link.name)
	candidate.slip == "typo"
} else := {"ref": ref, "meant": meant, "slip": "namespace", "how": concat("", ["the nearest is ", wording.ref(meant, link.namespace)])} if {
	[namespace, ref] := namesakes(link.namespace, link.kind, link.name)[0]
	meant := _meant(link, link.kind, namespace)
} else := _misspelt(link.namespace, link.kind, link.name)

_meant(link, kind, namespace) := {"kind": inventory.bare_kind(kind), "namespace": namespace, "name": link.name}

# Each [namespace, ref] where another namespace has an object of this kind and name, or its maker.
namesakes(home, kind, name) := [[namespace, ref] |
	home != ""
	some namespace in other_namespaces
	namespace != home
	ref := _holder(namespace, kind, name)
]

# The namespaces in which to look for a candidate.
default other_namespaces := {"default"}

other_namespaces := inventory.namespaces if count(inventory.namespaces) <= spelling.scan_limit

_holder(namespace, kind, name) := ref if {
	ref := inventory.find(namespace, kind, name)
} else := ref if {
	namespace == ""
	ref := inventory.everywhere(kind)[name]
} else := maker.ref if {
	_is_at_hand(namespace)
	maker := min({maker | some maker in index.produced[namespace][kind][name]; not maker.amends})
}

_is_at_hand(_) if settings.index_kept

_is_at_hand(namespace) if namespace == input.namespace

_families := [
	["Deployment", "argoproj.io/Rollout", "StatefulSet", "DaemonSet", "ReplicaSet", "DeploymentConfig", "PodTemplate"],
	["ConfigMap", "Secret"],
	["Role", "ClusterRole"],
	["argoproj.io/AnalysisTemplate", "argoproj.io/ClusterAnalysisTemplate"],
	["cert-manager.io/Issuer", "cert-manager.io/ClusterIssuer"],
	["external-secrets.io/SecretStore", "external-secrets.io/ClusterSecretStore"],
	["keda.sh/TriggerAuthentication", "keda.sh/ClusterTriggerAuthentication"],
	[
		"source.toolkit.fluxcd.io/HelmRepository", "source.toolkit.fluxcd.io/OCIRepository",
		"source.toolkit.fluxcd.io/GitRepository", "source.toolkit.fluxcd.io/Bucket",
	],
]

# The kinds that are easily taken for this one, itself included.
family(kind) := {kind} | {other | some members in _families; kind in members; some other in members}

_other_kind(link) := [[kind, namespace, ref] |
	some members in _families
	link.kind in members
	some kind in members
	kind != link.kind
	some namespace in _scopes(kind, link.namespace)
	ref := _holder(namespace, kind, link.name)
]

_scopes(kind, namespace) := {""} if {
	inventory.is_cluster_scoped(kind)
} else := {namespace, input.namespace} - {""}

_other_group(link) := [{"apiVersion": version, "kind": kind, "namespace": link.namespace, "name": link.name} |
	kind := inventory.bare_kind(link.kind)
	data.inventory.namespace[link.namespace][version][kind][link.name]
][0]

_misspelt(namespace, kind, name) := object.union(_candidate(namespace, kind, best[2]), {"slip": slips[best[2]], "sole": sole}) if {
	slips := spelling.slips(name, _comparable(namespace, kind, name))
	ranked := {[_rank(slip, {"kind": inventory.bare_kind(kind), "namespace": namespace, "name": other}), count(other), other] |
		some other, slip in slips
	}
	best := min(ranked)
	sole := count([entry | some entry in ranked; entry[0] == best[0]]) == 1
} else := _candidate(namespace, kind, spelling.closest(name, spelling.near(name, _comparable(namespace, kind, name))))

_candidate(namespace, kind, name) := {
	"ref": _holder(namespace, kind, name),
	"meant": {"kind": inventory.bare_kind(kind), "namespace": namespace, "name": name},
	"how": sprintf("did you mean %q?", [name]),
}

_rank("typo", _) := 0

_rank("part", meant) := 1 if {
	not is_used(meant)
} else := 2

_comparable(namespace, kind, name) := spelling.comparable(name, relations.names_in(namespace, kind))

# Whether any object of the set may use a {"kind", "namespace", "name"}, whose kind has no group.
# Gatekeeper would have to read the whole cluster to tell.
is_used(meant) if {
	not settings.index_kept
} else if {
	[meant.kind, meant.namespace, meant.name] in usage.linked
} else if {
	meant.kind in {"ConfigMap", "PersistentVolumeClaim", "Secret", "ServiceAccount"}
	meant.name in usage.mentioned
} else if {
	meant.kind == "Namespace"
	meant.name in inventory.namespaces
}
