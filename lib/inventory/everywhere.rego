package lib.inventory

import data.lib.index

_cluster_scoped := {
	"ClusterRole", "ClusterRoleBinding", "IngressClass", "Namespace", "Node", "PriorityClass", "StorageClass",
	"argoproj.io/ClusterAnalysisTemplate", "cert-manager.io/ClusterIssuer", "external-secrets.io/ClusterSecretStore",
	"gateway.networking.k8s.io/GatewayClass", "generators.external-secrets.io/ClusterGenerator", "keda.sh/ClusterTriggerAuthentication",
}

# Whether a kind that objects refer to is known to have no namespace.
is_cluster_scoped(kind) if kind in _cluster_scoped

# The refs of the objects of a kind, in whichever namespace. Without its CRD, a cluster-scoped kind is filed under one too.
all_of(kind) := {{"apiVersion": version, "kind": bare, "namespace": namespace, "name": name} |
	bare := bare_kind(kind)

	# regal ignore:unresolved-reference
	some [namespace, version] in index.places[""][bare]
	version in _versions(namespace, kind)
	some name, _ in _by_name(namespace, version, bare)
}

# One of those for each name.
everywhere(kind) := object.union_n([{ref.name: ref} | some ref in all_of(kind)])
