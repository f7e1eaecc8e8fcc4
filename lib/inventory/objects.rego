# METADATA
# description: |
#   The other objects of the set. A kind is written as in METADATA ("Service", "keda.sh/ScaledObject"),
#   the cluster's namespace is "", and a ref is {"apiVersion", "kind", "namespace", "name"}.
package lib.inventory

import data.lib.workloads

# A built-in kind is looked up under these versions alone, so a custom kind of the same name is never taken for it.
built_in_versions := {
	"ClusterRole": ["rbac.authorization.k8s.io/v1", "rbac.authorization.k8s.io/v1beta1"],
	"ClusterRoleBinding": ["rbac.authorization.k8s.io/v1", "rbac.authorization.k8s.io/v1beta1"],
	"ConfigMap": ["v1"],
	"CronJob": ["batch/v1", "batch/v1beta1"],
	"DaemonSet": ["apps/v1", "apps/v1beta2", "extensions/v1beta1"],
	"Deployment": ["apps/v1", "apps/v1beta2", "apps/v1beta1", "extensions/v1beta1"],
	"DeploymentConfig": ["apps.openshift.io/v1", "v1"],
	"EndpointSlice": ["discovery.k8s.io/v1", "discovery.k8s.io/v1beta1"],
	"Endpoints": ["v1"],
	"HorizontalPodAutoscaler": ["autoscaling/v2", "autoscaling/v1", "autoscaling/v2beta2", "autoscaling/v2beta1"],
	"Ingress": ["networking.k8s.io/v1", "networking.k8s.io/v1beta1", "extensions/v1beta1"],
	"IngressClass": ["networking.k8s.io/v1", "networking.k8s.io/v1beta1"],
	"Job": ["batch/v1"],
	"Namespace": ["v1"],
	"NetworkPolicy": ["networking.k8s.io/v1", "extensions/v1beta1"],
	"PersistentVolumeClaim": ["v1"],
	"Pod": ["v1"],
	"PodDisruptionBudget": ["policy/v1", "policy/v1beta1"],
	"PodTemplate": ["v1"],
	"PriorityClass": ["scheduling.k8s.io/v1", "scheduling.k8s.io/v1beta1"],
	"ReplicaSet": ["apps/v1", "apps/v1beta2", "extensions/v1beta1"],
	"ReplicationController": ["v1"],
	"Role": ["rbac.authorization.k8s.io/v1", "rbac.authorization.k8s.io/v1beta1"],
	"RoleBinding": ["rbac.authorization.k8s.io/v1", "rbac.authorization.k8s.io/v1beta1"],
	"Secret": ["v1"],
	"Service": ["v1"],
	"ServiceAccount": ["v1"],
	"StatefulSet": ["apps/v1", "apps/v1beta2", "apps/v1beta1"],
	"StorageClass": ["storage.k8s.io/v1", "storage.k8s.io/v1beta1"],
}

# The object of this kind and name, whatever its version. Undefined when there is none.
get(namespace, kind, name) := resolve(find(namespace, kind, name))

# The ref of that object.
find(namespace, kind, name) := {"apiVersion": version, "kind": kind, "namespace": namespace, "name": name} if {
	version := built_in_versions[kind][0]
	data.inventory.namespace[namespace][version][kind][name]
} else := {"apiVersion": found[0], "kind": bare, "namespace": namespace, "name": name} if {
	bare := bare_kind(kind)
	found := [version | some version in _versions(namespace, kind); _by_name(namespace, version, bare)[name]]
}

# The object that a ref names.
resolve(ref) := _by_name(ref.namespace, ref.apiVersion, ref.kind)[ref.name]

# The objects of a kind in a namespace, by name. Going through them for every judged object takes quadratic time.
objects(namespace, kind) := _by_name(namespace, versions[0], bare_kind(kind)) if {
	versions := _versions(namespace, kind)
	count(versions) == 1
} else := {name: get(namespace, kind, name) |
	some version in _versions(namespace, kind)
	some name, _ in _by_name(namespace, version, bare_kind(kind))
}

# The namespaces that hold an object.
default namespaces := set()

namespaces := object.keys(data.inventory.namespace)

# "keda.sh/ScaledObject" without its group.
bare_kind(kind) := substring(kind, indexof(kind, "/") + 1, -1)

# The way to write the kind of an apiVersion and a kind.
kind_of(api_version, kind) := kind if {
	built_in_versions[kind]
	not contains(trim_suffix(workloads.group_of(api_version), ".k8s.io"), ".")
} else := kind if {
	api_version in built_in_versions[kind]
} else := trim_prefix(concat("/", [workloads.group_of(api_version), kind]), "/")

# The versions under which the namespace holds objects of this kind.
_versions(namespace, kind) := [version | some version in versions; _by_name(namespace, version, kind)] if {
	versions := built_in_versions[kind]
} else := [version |
	bare := bare_kind(kind)
	group := trim_suffix(kind, bare)
	some version in _holding(namespace, bare)
	startswith(version, group)
]

_holding("", kind) := [version | data.inventory.cluster[version][kind]]

_holding(namespace, kind) := [version | data.inventory.namespace[namespace][version][kind]] if namespace != ""

_by_name("", version, kind) := data.inventory.cluster[version][kind]

_by_name(namespace, version, kind) := data.inventory.namespace[namespace][version][kind] if namespace != ""
