// Package kube knows the API of Kubernetes: its kinds, their scope and shapes, and CRDs.
package kube

import (
	"cmp"
	"slices"

	k8sschema "k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
)

// wellKnownClusterScoped gives the scope of popular custom kinds when their CRD is not at hand.
var wellKnownClusterScoped = map[string][]string{
	"apiextensions.crossplane.io": {"CompositeResourceDefinition", "Composition", "EnvironmentConfig"},
	"argoproj.io":                 {"ClusterAnalysisTemplate", "ClusterWorkflowTemplate"},
	"cert-manager.io":             {"ClusterIssuer"},
	"cilium.io":                   {"CiliumClusterwideNetworkPolicy", "CiliumL2AnnouncementPolicy", "CiliumLoadBalancerIPPool"},
	"elbv2.k8s.aws":               {"IngressClassParams"},
	"external-secrets.io":         {"ClusterExternalSecret", "ClusterPushSecret", "ClusterSecretStore"},
	"gateway.networking.k8s.io":   {"GatewayClass"},
	"karpenter.k8s.aws":           {"EC2NodeClass"},
	"karpenter.sh":                {"NodeClaim", "NodePool", "Provisioner"},
	"keda.sh":                     {"ClusterTriggerAuthentication"},
	"kueue.x-k8s.io":              {"ClusterQueue", "ResourceFlavor"},
	"kyverno.io":                  {"ClusterCleanupPolicy", "ClusterPolicy"},
	"pkg.crossplane.io":           {"Configuration", "DeploymentRuntimeConfig", "Function", "Provider"},
	"policy.networking.k8s.io":    {"AdminNetworkPolicy", "BaselineAdminNetworkPolicy"},
	"project.openshift.io":        {"Project", "ProjectRequest"},
	"projectcalico.org":           {"GlobalNetworkPolicy", "GlobalNetworkSet", "IPPool"},
	"security.openshift.io":       {"SecurityContextConstraints"},
	"snapshot.storage.k8s.io":     {"VolumeSnapshotClass", "VolumeSnapshotContent"},
	"syncset.gatekeeper.sh":       {"SyncSet"},
	"templates.gatekeeper.sh":     {"ConstraintTemplate"},
	"triggers.tekton.dev":         {"ClusterInterceptor", "ClusterTriggerBinding"},
	"trust.cert-manager.io":       {"Bundle"},
}

// IsClusterScoped reports whether a built-in or well-known custom kind has no namespace.
func IsClusterScoped(kind k8sschema.GroupKind) bool {
	if known := builtin.Find(kind); known != nil {
		return known.ClusterScoped
	}
	// Gatekeeper makes a cluster-scoped kind in this group for each template.
	return kind.Group == "constraints.gatekeeper.sh" || slices.Contains(wellKnownClusterScoped[kind.Group], kind.Kind)
}

// IsBuiltIn reports whether Kubernetes itself serves the kind, or once did.
func IsBuiltIn(kind k8sschema.GroupKind) bool {
	return builtin.Find(kind) != nil
}

// BuiltInGroups lists the groups in which a kind of that name is or was built in.
func BuiltInGroups(kind string) []string {
	var groups []string
	for _, found := range builtin.Named(kind) {
		groups = append(groups, found.Group)
	}
	return groups
}

// ClusterScopedKinds lists the built-in and well-known custom kinds that have no namespace, by group and kind.
func ClusterScopedKinds() []k8sschema.GroupKind {
	var kinds []k8sschema.GroupKind
	for _, kind := range builtin.All() {
		if kind.ClusterScoped {
			kinds = append(kinds, kind.GroupKind)
		}
	}
	for group, names := range wellKnownClusterScoped {
		for _, name := range names {
			kinds = append(kinds, k8sschema.GroupKind{Group: group, Kind: name})
		}
	}
	slices.SortFunc(kinds, func(a, b k8sschema.GroupKind) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind))
	})
	return kinds
}
