package lib.relations

import data.lib.index
import data.lib.inventory
import data.lib.settings
import data.lib.workloads

# The ref of the object of the set that a link names.
target(link) := ref if {
	ref := inventory.find(link.namespace, link.kind, link.name)
} else := ref if {
	# Without its CRD, nothing tells whether a custom kind has a namespace.
	not inventory.built_in_versions[link.kind]
	ref := _in_other_scope(link)
}

_in_other_scope(link) := inventory.everywhere(link.kind)[link.name] if {
	_may_be_anywhere(link)
} else := inventory.find("", link.kind, link.name)

_may_be_anywhere(link) if link.namespace == ""

_may_be_anywhere(link) if link.kind == "argoproj.io/AppProject"

_may_be_anywhere(link) if regex.match(`Cluster[A-Z]`, link.kind)

# The objects that make a link's target or add keys to it, each {"ref"} and maybe "amends".
makers(link) := {maker |
	some namespace in [link.namespace, ""]
	some name in [link.name, regex.replace(link.name, `-\d+$`, "-#")]
	some maker in index.produced[namespace][link.kind][name]
}

# The names of a namespace's objects of a kind, with those that other objects make there.
names_in("", kind) := object.keys(inventory.everywhere(kind))

names_in(namespace, kind) := object.keys(inventory.objects(namespace, kind)) | made if {
	namespace != ""
	made := {name | some name, by_id in index.produced[namespace][kind]; some maker in by_id; not maker.amends}
}

# Whether a link's target exists although no manifest shows it.
supplied(link) if link.name in _everywhere[link.kind]

supplied(link) if link.name in _by_namespace[link.namespace][link.kind]

supplied(link) if regex.match(_by_pattern[link.namespace][link.kind], link.name)

# Kubernetes and multi-cluster controllers create these kinds; nobody writes them.
supplied(link) if link.kind in {"Node", "multicluster.x-k8s.io/ServiceImport", "net.gke.io/ServiceImport"}

supplied(link) if {
	some maker in makers(link)
	not maker.amends
}

supplied(link) if is_external(link)

# Whether the config says that a link's target lives outside git.
is_external(link) if {
	some entry in _external
	inventory.bare_kind(entry.kind) == inventory.bare_kind(link.kind)
	_globs(entry, "namespace", link.namespace)
	_globs(entry, "name", link.name)
}

# Whether a selection may select what no manifest shows.
selection_supplied(selection) if {
	some namespace, members in _cluster_members[selection.table]
	_reaches(selection, namespace)
	some labels in members
	inventory.selects(selection.selector, {"labels": labels, "ref": {"kind": "", "name": ""}})
}

selection_supplied(selection) if {
	selection.table == "services"
	some key, "true" in selection.selector.matchLabels
	service := concat("-", [trim_prefix(key, "operated-"), "operated"])
	some namespace in selection.namespaces
	index.produced[namespace].Service[service]
}

# An outside object's labels are unknown, so its name has to tie it to the selector.
selection_supplied(selection) if {
	some entry in external_members(selection)
	some name in ({input.object.metadata.name} | {value | some value in selection.selector.matchLabels})
	_globs(entry, "name", name)
}

# The entries of settings.external that a selection could select.
external_members(selection) := [entry |
	some entry in _external
	_member_kind(selection.table, inventory.bare_kind(entry.kind))
	some namespace in selection.namespaces
	_globs(entry, "namespace", namespace)
]

# The call hides the setting's literal type, which the compiler would hold against its use when it is empty.
_external := array.concat(settings.external, [])

_member_kind("services", "Service")

_member_kind("pods", kind) if workloads.kinds[kind]

_reaches(selection, namespace) if namespace in selection.namespaces

_reaches(_, _) if input.object.spec.namespaceSelector.any == true

_globs(entry, field, _) if object.get(entry, field, "") == ""

_globs(entry, field, value) if glob.match(entry[field], null, value)

_everywhere := {
	"ConfigMap": {"istio-ca-root-cert", "kube-root-ca.crt", "openshift-service-ca.crt"},
	"ServiceAccount": {"default"},
	"argoproj.io/AppProject": {"default"},
}

_by_namespace := {
	"": {
		"ClusterRole": {
			"admin", "cluster-admin", "edit", "view",
			"system:aggregate-to-admin", "system:aggregate-to-edit", "system:aggregate-to-view",
			"system:auth-delegator", "system:basic-user", "system:cluster-trust-bundle-discovery", "system:discovery",
			"system:heapster", "system:kube-aggregator", "system:kube-controller-manager", "system:kube-dns",
			"system:kube-scheduler", "system:kubelet-api-admin", "system:monitoring", "system:node",
			"system:node-bootstrapper", "system:node-problem-detector", "system:node-proxier",
			"system:persistent-volume-provisioner", "system:public-info-viewer",
			"system:service-account-issuer-discovery", "system:volume-scheduler",
			# OpenShift
			"basic-user", "cluster-monitoring-view", "cluster-reader", "self-provisioner",
			"system:deployer", "system:image-builder", "system:image-puller", "system:image-pusher",
		},
		"Namespace": {"default", "kube-node-lease", "kube-public", "kube-system"},
		"PriorityClass": {"system-cluster-critical", "system-node-critical"},
	},
	"default": {"Service": {"kubernetes"}},
	"flux-system": {
		"Service": {"notification-controller", "source-controller", "webhook-receiver"},
		"source.toolkit.fluxcd.io/GitRepository": {"flux-system"},
		"source.toolkit.fluxcd.io/OCIRepository": {"flux-system"},
	},
	"kube-public": {"ConfigMap": {"cluster-info"}, "Role": {"system:controller:bootstrap-signer"}},
	"kube-system": {
		"ConfigMap": {"coredns", "extension-apiserver-authentication", "kube-proxy", "kubeadm-config"},
		"Deployment": {"coredns", "kube-dns"},
		"Role": {
			"extension-apiserver-authentication-reader",
			"system::leader-locking-kube-controller-manager", "system::leader-locking-kube-scheduler",
			"system:controller:bootstrap-signer", "system:controller:cloud-provider", "system:controller:token-cleaner",
		},
		"Service": {"kube-dns"},
	},
}

_by_pattern := {
	"": {"ClusterRole": `^system:(controller|certificates\.k8s\.io|openshift):`},
	"kube-system": {"ServiceAccount": concat("", [
		`^(coredns|kube-dns|kube-proxy|generic-garbage-collector|horizontal-pod-autoscaler|persistent-volume-binder|`,
		`(attachdetach|cronjob|daemon-set|deployment|endpoint|job|namespace|node|replicaset|statefulset)-controller)$`,
	])},
}

# The labels of the pods and Services that a cluster starts with, by namespace.
_cluster_members := {
	"pods": {"kube-system": [
		{"k8s-app": "kube-dns"},
		{"k8s-app": "kube-proxy"},
		{"component": "etcd", "tier": "control-plane"},
		{"component": "kube-apiserver", "k8s-app": "kube-apiserver", "tier": "control-plane"},
		{"component": "kube-controller-manager", "tier": "control-plane"},
		{"component": "kube-scheduler", "tier": "control-plane"},
	]},
	"services": {
		"default": [{"component": "apiserver", "provider": "kubernetes"}],
		"kube-system": [
			{"k8s-app": "kube-dns", "kubernetes.io/cluster-service": "true", "kubernetes.io/name": "CoreDNS"},
			{"app.kubernetes.io/managed-by": "prometheus-operator", "app.kubernetes.io/name": "kubelet", "k8s-app": "kubelet"},
		],
	},
}
