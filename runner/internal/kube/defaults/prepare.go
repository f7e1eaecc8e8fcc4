package defaults

import (
	"reflect"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crosscheck/crosscheck/runner/internal/kube/history"
)

// Prepare does what the server does to a new object between mutating and validating admission.
func Prepare(typed metav1.Object, minor int) {
	if !history.Keeps(minor, "core/v1.Volume", "image") {
		walk(reflect.ValueOf(typed), func(part any) {
			if spec, isPodSpec := part.(*corev1.PodSpec); isPodSpec {
				dropImageVolumes(spec)
			}
		})
	}
	switch it := typed.(type) {
	case *corev1.Pod:
		preparePod(it, minor)
	case *corev1.PersistentVolumeClaim:
		if ref := it.Spec.DataSourceRef; ref != nil && ref.Namespace != nil && *ref.Namespace != "" && !history.Keeps(minor, "core/v1.TypedObjectReference", "namespace") {
			it.Spec.DataSourceRef = nil
		}
		mirrorDataSource(&it.Spec)
	case *discoveryv1.EndpointSlice:
		for i := range it.Endpoints {
			it.Endpoints[i].DeprecatedTopology = nil
		}
	case *corev1.Service:
		prepareService(&it.Spec)
	case *corev1.Namespace:
		if it.Status.Phase = corev1.NamespaceActive; !slices.Contains(it.Spec.Finalizers, corev1.FinalizerKubernetes) {
			it.Spec.Finalizers = append(it.Spec.Finalizers, corev1.FinalizerKubernetes)
		}
	case *corev1.ServiceAccount:
		for i, secret := range it.Secrets {
			it.Secrets[i] = corev1.ObjectReference{Name: secret.Name}
		}
	case *appsv1.DaemonSet:
		if it.Annotations[appsv1.DeprecatedTemplateGeneration] == "" {
			metav1.SetMetaDataAnnotation(&it.ObjectMeta, appsv1.DeprecatedTemplateGeneration, "1")
		}
	}
}

func dropImageVolumes(spec *corev1.PodSpec) {
	spec.Volumes = slices.DeleteFunc(spec.Volumes, func(volume corev1.Volume) bool {
		if volume.Image == nil {
			return false
		}
		for _, container := range Containers(spec) {
			container.VolumeMounts = slices.DeleteFunc(container.VolumeMounts, func(mount corev1.VolumeMount) bool { return mount.Name == volume.Name })
		}
		return true
	})
}

func preparePod(pod *corev1.Pod, minor int) {
	pod.Status.Phase = corev1.PodPending
	narrow := func(selector *metav1.LabelSelector, keys []string, operator metav1.LabelSelectorOperator) {
		for _, key := range keys {
			if value, has := pod.Labels[key]; has && selector != nil {
				selector.MatchExpressions = append(selector.MatchExpressions, metav1.LabelSelectorRequirement{Key: key, Operator: operator, Values: []string{value}})
			}
		}
	}
	walk(reflect.ValueOf(pod.Spec.Affinity), func(part any) {
		if term, isTerm := part.(*corev1.PodAffinityTerm); isTerm {
			narrow(term.LabelSelector, term.MatchLabelKeys, metav1.LabelSelectorOpIn)
			narrow(term.LabelSelector, term.MismatchLabelKeys, metav1.LabelSelectorOpNotIn)
		}
	})
	if history.SpreadKeysMerged.In(minor) {
		for _, spread := range pod.Spec.TopologySpreadConstraints {
			narrow(spread.LabelSelector, spread.MatchLabelKeys, metav1.LabelSelectorOpIn)
		}
	}
	if history.Keeps(minor, "core/v1.SecurityContext", "appArmorProfile") && (pod.Spec.OS == nil || pod.Spec.OS.Name != corev1.Windows) {
		copyAppArmorAnnotations(pod)
	}
	if history.LatePodResourceDefaults.In(minor) {
		setPodResources(pod, minor)
	}
}

func copyAppArmorAnnotations(pod *corev1.Pod) {
	for _, container := range Containers(&pod.Spec) {
		var profile *corev1.AppArmorProfile
		annotation := pod.Annotations[corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix+container.Name]
		switch name, isLocal := strings.CutPrefix(annotation, corev1.DeprecatedAppArmorBetaProfileNamePrefix); {
		case annotation == corev1.DeprecatedAppArmorBetaProfileRuntimeDefault:
			profile = &corev1.AppArmorProfile{Type: corev1.AppArmorProfileTypeRuntimeDefault}
		case annotation == corev1.DeprecatedAppArmorBetaProfileNameUnconfined:
			profile = &corev1.AppArmorProfile{Type: corev1.AppArmorProfileTypeUnconfined}
		case isLocal && name != "":
			profile = &corev1.AppArmorProfile{Type: corev1.AppArmorProfileTypeLocalhost, LocalhostProfile: &name}
		}
		if profile != nil && !equality.Semantic.DeepEqual(profile, pod.Spec.SecurityContext.AppArmorProfile) {
			point(&container.SecurityContext, corev1.SecurityContext{})
			fill(&container.SecurityContext.AppArmorProfile, profile)
		}
	}
}

// mirrorDataSource fills dataSource and dataSourceRef from each other.
func mirrorDataSource(spec *corev1.PersistentVolumeClaimSpec) {
	if ref := spec.DataSourceRef; ref != nil {
		point(&spec.DataSource, corev1.TypedLocalObjectReference{APIGroup: ref.APIGroup, Kind: ref.Kind, Name: ref.Name})
		return
	}
	source := spec.DataSource
	if source == nil {
		return
	}
	kind := source.Kind
	if source.APIGroup != nil && *source.APIGroup != "" {
		kind += "." + *source.APIGroup
	}
	// On its own, dataSource holds only the kinds that it was made for.
	if kind != "PersistentVolumeClaim" && kind != "VolumeSnapshot.snapshot.storage.k8s.io" {
		spec.DataSource = nil
		return
	}
	spec.DataSourceRef = &corev1.TypedObjectReference{APIGroup: source.APIGroup, Kind: source.Kind, Name: source.Name}
}

func prepareService(spec *corev1.ServiceSpec) {
	if spec.Type == corev1.ServiceTypeExternalName {
		return
	}
	if spec.ClusterIP != "" && len(spec.ClusterIPs) == 0 {
		spec.ClusterIPs = []string{spec.ClusterIP}
	}
	if spec.ClusterIP == corev1.ClusterIPNone && len(spec.Selector) == 0 {
		point(&spec.IPFamilyPolicy, corev1.IPFamilyPolicyRequireDualStack)
	}
	point(&spec.IPFamilyPolicy, corev1.IPFamilyPolicySingleStack)
}
