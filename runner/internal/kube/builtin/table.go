package builtin

// A family is kinds that share a group, a scope and a history. Its versions run from the most to the least preferred.
type family struct {
	group    string
	kinds    string
	scope    scope
	versions []Version
}

type scope bool

const (
	namespaced scope = false
	cluster    scope = true
)

// families is the API's history. The linked types cannot give it, since those of old versions are deleted.
var families = []family{
	{"", "Binding ConfigMap Event LimitRange PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount", namespaced, []Version{{"v1", 0, 0, 0}}},
	{"", "Endpoints", namespaced, []Version{{"v1", 0, 33, 0}}},
	{"", "Namespace Node PersistentVolume", cluster, []Version{{"v1", 0, 0, 0}}},
	{"", "ComponentStatus", cluster, []Version{{"v1", 0, 19, 0}}},

	{"admissionregistration.k8s.io", "MutatingWebhookConfiguration ValidatingWebhookConfiguration", cluster, []Version{{"v1", 16, 0, 0}, {"v1beta1", 9, 16, 22}}},
	{"admissionregistration.k8s.io", "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding", cluster, []Version{{"v1", 30, 0, 0}, {"v1beta1", 28, 31, 34}, {"v1alpha1", 26, 29, 32}}},
	{"admissionregistration.k8s.io", "MutatingAdmissionPolicy MutatingAdmissionPolicyBinding", cluster, []Version{{"v1", 36, 0, 0}, {"v1beta1", 34, 37, 40}, {"v1alpha1", 32, 35, 38}}},
	{"apiextensions.k8s.io", "CustomResourceDefinition", cluster, []Version{{"v1", 16, 0, 0}, {"v1beta1", 7, 16, 22}}},
	{"apiregistration.k8s.io", "APIService", cluster, []Version{{"v1", 10, 0, 0}, {"v1beta1", 7, 19, 22}}},

	{"apps", "ControllerRevision Deployment StatefulSet", namespaced, []Version{{"v1", 9, 0, 0}, {"v1beta2", 8, 9, 16}, {"v1beta1", 5, 8, 16}}},
	{"apps", "DaemonSet ReplicaSet", namespaced, []Version{{"v1", 9, 0, 0}, {"v1beta2", 8, 9, 16}}},
	{"auditregistration.k8s.io", "AuditSink", cluster, []Version{{"v1alpha1", 13, 0, 19}}},
	{"authentication.k8s.io", "TokenReview", cluster, []Version{{"v1", 6, 0, 0}, {"v1beta1", 4, 19, 22}}},
	{"authentication.k8s.io", "TokenRequest", namespaced, []Version{{"v1", 10, 0, 0}}},
	{"authentication.k8s.io", "SelfSubjectReview", cluster, []Version{{"v1", 28, 0, 0}, {"v1beta1", 27, 30, 33}, {"v1alpha1", 26, 29, 32}}},
	{"authorization.k8s.io", "SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview", cluster, []Version{{"v1", 6, 0, 0}, {"v1beta1", 2, 19, 22}}},
	{"authorization.k8s.io", "LocalSubjectAccessReview", namespaced, []Version{{"v1", 6, 0, 0}, {"v1beta1", 2, 19, 22}}},
	{"autoscaling", "HorizontalPodAutoscaler", namespaced, []Version{{"v2", 23, 0, 0}, {"v1", 2, 0, 0}, {"v2beta2", 12, 23, 26}, {"v2beta1", 8, 22, 25}}},
	{"autoscaling", "Scale", namespaced, []Version{{"v1", 2, 0, 0}}},
	{"batch", "Job", namespaced, []Version{{"v1", 2, 0, 0}}},
	{"batch", "CronJob", namespaced, []Version{{"v1", 21, 0, 0}, {"v1beta1", 8, 21, 25}, {"v2alpha1", 5, 0, 21}}},

	{"certificates.k8s.io", "CertificateSigningRequest", cluster, []Version{{"v1", 19, 0, 0}, {"v1beta1", 6, 19, 22}}},
	{"certificates.k8s.io", "ClusterTrustBundle", cluster, []Version{{"v1", 37, 0, 0}, {"v1beta1", 33, 37, 40}, {"v1alpha1", 26, 34, 37}}},
	{"certificates.k8s.io", "PodCertificateRequest", namespaced, []Version{{"v1", 37, 0, 0}, {"v1beta1", 35, 37, 40}, {"v1alpha1", 34, 0, 35}}},
	{"coordination.k8s.io", "Lease", namespaced, []Version{{"v1", 14, 0, 0}, {"v1beta1", 12, 19, 22}}},
	{"coordination.k8s.io", "LeaseCandidate", namespaced, []Version{{"v1beta1", 33, 36, 39}, {"v1alpha2", 32, 35, 38}, {"v1alpha1", 31, 0, 32}}},
	{"discovery.k8s.io", "EndpointSlice", namespaced, []Version{{"v1", 21, 0, 0}, {"v1beta1", 16, 21, 25}, {"v1alpha1", 16, 0, 21}}},
	{"events.k8s.io", "Event", namespaced, []Version{{"v1", 19, 0, 0}, {"v1beta1", 8, 22, 25}}},

	{"extensions", "DaemonSet Deployment ReplicaSet", namespaced, []Version{{"v1beta1", 1, 8, 16}}},
	{"extensions", "Ingress", namespaced, []Version{{"v1beta1", 1, 14, 22}}},
	{"extensions", "NetworkPolicy", namespaced, []Version{{"v1beta1", 3, 9, 16}}},
	{"extensions", "PodSecurityPolicy", cluster, []Version{{"v1beta1", 3, 11, 16}}},

	{"flowcontrol.apiserver.k8s.io", "FlowSchema PriorityLevelConfiguration", cluster, []Version{{"v1", 29, 0, 0}, {"v1beta3", 26, 29, 32}, {"v1beta2", 23, 26, 29}, {"v1beta1", 20, 23, 26}, {"v1alpha1", 18, 20, 21}}},
	{"internal.apiserver.k8s.io", "StorageVersion", cluster, []Version{{"v1alpha1", 20, 0, 0}}},
	{"lifecycle.k8s.io", "Eviction EvictionRequest", namespaced, []Version{{"v1alpha1", 37, 40, 43}}},

	{"networking.k8s.io", "Ingress", namespaced, []Version{{"v1", 19, 0, 0}, {"v1beta1", 14, 19, 22}}},
	{"networking.k8s.io", "IngressClass", cluster, []Version{{"v1", 19, 0, 0}, {"v1beta1", 18, 19, 22}}},
	{"networking.k8s.io", "NetworkPolicy", namespaced, []Version{{"v1", 7, 0, 0}}},
	{"networking.k8s.io", "IPAddress ServiceCIDR", cluster, []Version{{"v1", 33, 0, 0}, {"v1beta1", 31, 34, 37}, {"v1alpha1", 27, 30, 33}}},
	{"networking.k8s.io", "ClusterCIDR", cluster, []Version{{"v1alpha1", 25, 28, 29}}},
	{"node.k8s.io", "RuntimeClass", cluster, []Version{{"v1", 20, 0, 0}, {"v1beta1", 13, 22, 25}, {"v1alpha1", 12, 0, 24}}},

	{"policy", "PodDisruptionBudget", namespaced, []Version{{"v1", 21, 0, 0}, {"v1beta1", 5, 21, 25}}},
	{"policy", "Eviction", namespaced, []Version{{"v1", 22, 0, 0}, {"v1beta1", 5, 22, 0}}},
	{"policy", "PodSecurityPolicy", cluster, []Version{{"v1beta1", 10, 21, 25}}},
	{"rbac.authorization.k8s.io", "Role RoleBinding", namespaced, []Version{{"v1", 8, 0, 0}, {"v1beta1", 6, 17, 22}, {"v1alpha1", 3, 17, 23}}},
	{"rbac.authorization.k8s.io", "ClusterRole ClusterRoleBinding", cluster, []Version{{"v1", 8, 0, 0}, {"v1beta1", 6, 17, 22}, {"v1alpha1", 3, 17, 23}}},

	{"resource.k8s.io", "ResourceClaim ResourceClaimTemplate", namespaced, []Version{{"v1", 34, 0, 0}, {"v1beta2", 33, 36, 39}, {"v1beta1", 32, 35, 38}, {"v1alpha3", 31, 0, 34}, {"v1alpha2", 27, 0, 31}, {"v1alpha1", 26, 0, 27}}},
	{"resource.k8s.io", "DeviceClass", cluster, []Version{{"v1", 34, 0, 0}, {"v1beta2", 33, 36, 39}, {"v1beta1", 32, 35, 38}, {"v1alpha3", 31, 0, 34}}},
	{"resource.k8s.io", "ResourceSlice", cluster, []Version{{"v1", 34, 0, 0}, {"v1beta2", 33, 36, 39}, {"v1beta1", 32, 35, 38}, {"v1alpha3", 31, 0, 34}, {"v1alpha2", 30, 0, 31}}},
	{"resource.k8s.io", "DeviceTaintRule", cluster, []Version{{"v1", 37, 0, 0}, {"v1beta2", 36, 39, 42}, {"v1alpha3", 33, 36, 39}}},
	{"resource.k8s.io", "ResourcePoolStatusRequest", cluster, []Version{{"v1alpha3", 36, 39, 42}}},
	{"resource.k8s.io", "ResourceClass", cluster, []Version{{"v1alpha2", 27, 0, 31}, {"v1alpha1", 26, 0, 27}}},
	{"resource.k8s.io", "ResourceClaimParameters ResourceClassParameters", namespaced, []Version{{"v1alpha2", 30, 0, 31}}},
	{"resource.k8s.io", "PodSchedulingContext", namespaced, []Version{{"v1alpha3", 31, 0, 32}, {"v1alpha2", 27, 0, 31}}},

	{"scheduling.k8s.io", "PriorityClass", cluster, []Version{{"v1", 14, 0, 0}, {"v1beta1", 11, 14, 22}, {"v1alpha1", 8, 14, 23}}},
	{"scheduling.k8s.io", "Workload", namespaced, []Version{{"v1beta1", 37, 40, 43}, {"v1alpha3", 37, 0, 0}, {"v1alpha2", 36, 0, 37}, {"v1alpha1", 35, 0, 36}}},
	{"scheduling.k8s.io", "PodGroup", namespaced, []Version{{"v1beta1", 37, 40, 43}, {"v1alpha3", 37, 0, 0}, {"v1alpha2", 36, 0, 37}}},
	{"scheduling.k8s.io", "CompositePodGroup", namespaced, []Version{{"v1alpha3", 37, 0, 0}}},
	{"settings.k8s.io", "PodPreset", namespaced, []Version{{"v1alpha1", 6, 0, 20}}},

	{"storage.k8s.io", "StorageClass", cluster, []Version{{"v1", 6, 0, 0}, {"v1beta1", 4, 19, 22}}},
	{"storage.k8s.io", "VolumeAttachment", cluster, []Version{{"v1", 13, 0, 0}, {"v1beta1", 10, 19, 22}, {"v1alpha1", 9, 21, 24}}},
	{"storage.k8s.io", "CSIDriver", cluster, []Version{{"v1", 18, 0, 0}, {"v1beta1", 14, 19, 22}}},
	{"storage.k8s.io", "CSINode", cluster, []Version{{"v1", 17, 0, 0}, {"v1beta1", 14, 17, 22}}},
	{"storage.k8s.io", "CSIStorageCapacity", namespaced, []Version{{"v1", 24, 0, 0}, {"v1beta1", 21, 24, 27}, {"v1alpha1", 19, 21, 24}}},
	{"storage.k8s.io", "VolumeAttributesClass", cluster, []Version{{"v1", 34, 0, 0}, {"v1beta1", 31, 34, 37}, {"v1alpha1", 29, 32, 35}}},
	{"storagemigration.k8s.io", "StorageVersionMigration", cluster, []Version{{"v1", 37, 0, 0}, {"v1beta1", 35, 37, 40}, {"v1alpha1", 30, 0, 35}}},
}

// successors says what to use for a kind that has no newer version.
var successors = map[string]string{
	"ComponentStatus":   "the API server's /livez and /readyz endpoints",
	"Endpoints":         "an EndpointSlice of discovery.k8s.io/v1",
	"PodPreset":         "a mutating admission policy or webhook",
	"PodSecurityPolicy": "Pod Security Admission, through the namespace's pod-security.kubernetes.io labels",
	"ResourceClass":     "a DeviceClass",
}
