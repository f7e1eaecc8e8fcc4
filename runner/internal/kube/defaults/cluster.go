package defaults

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	resourcev1 "k8s.io/api/resource/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"

	"github.com/crosscheck/crosscheck/runner/internal/kube/history"
)

func setClusterDefaults(part any, minor int) {
	switch it := part.(type) {
	case *corev1.Namespace:
		if it.Name != "" {
			metav1.SetMetaDataLabel(&it.ObjectMeta, corev1.LabelMetadataName, it.Name)
		}
	case *corev1.Secret:
		fill(&it.Type, corev1.SecretTypeOpaque)
		if it.Data == nil {
			it.Data = map[string][]byte{}
		}
		for key, text := range it.StringData {
			it.Data[key] = []byte(text)
		}
		it.StringData = nil
	case *corev1.LimitRangeItem:
		if it.Type == corev1.LimitTypeContainer {
			FillResources(&it.Default, it.Max)
			FillResources(&it.DefaultRequest, it.Default)
			FillResources(&it.DefaultRequest, it.Min)
		}
	case *rbacv1.RoleRef:
		fill(&it.APIGroup, rbacv1.GroupName)
	case *rbacv1.Subject:
		if it.Kind != rbacv1.ServiceAccountKind {
			fill(&it.APIGroup, rbacv1.GroupName)
		}
	case *schedulingv1.PriorityClass:
		point(&it.PreemptionPolicy, corev1.PreemptLowerPriority)
	case *storagev1.StorageClass:
		point(&it.ReclaimPolicy, corev1.PersistentVolumeReclaimDelete)
		point(&it.VolumeBindingMode, storagev1.VolumeBindingImmediate)
	case *storagev1.CSIDriverSpec:
		setDriverDefaults(it, minor)
	case *flowcontrolv1.FlowSchemaSpec:
		fill(&it.MatchingPrecedence, 1000)
	case *flowcontrolv1.LimitedPriorityLevelConfiguration:
		point(&it.NominalConcurrencyShares, 30)
		point(&it.LendablePercent, 0)
	case *flowcontrolv1.ExemptPriorityLevelConfiguration:
		point(&it.NominalConcurrencyShares, 0)
		point(&it.LendablePercent, 0)
	case *flowcontrolv1.QueuingConfiguration:
		fill(&it.Queues, 64)
		fill(&it.HandSize, 8)
		fill(&it.QueueLengthLimit, 50)
	case *resourcev1.ExactDeviceRequest:
		setDeviceCount(&it.AllocationMode, &it.Count)
	case *resourcev1.DeviceSubRequest:
		setDeviceCount(&it.AllocationMode, &it.Count)
	case *resourcev1.DeviceToleration:
		fill(&it.Operator, resourcev1.DeviceTolerationOpEqual)
	}
}

func setDriverDefaults(spec *storagev1.CSIDriverSpec, minor int) {
	point(&spec.AttachRequired, true)
	point(&spec.FSGroupPolicy, storagev1.ReadWriteOnceWithFSTypeFSGroupPolicy)
	for _, flag := range []**bool{&spec.PodInfoOnMount, &spec.StorageCapacity, &spec.RequiresRepublish, &spec.SELinuxMount} {
		point(flag, false)
	}
	if history.Keeps(minor, "storage/v1.CSIDriverSpec", "preventPodSchedulingIfMissing") {
		point(&spec.PreventPodSchedulingIfMissing, false)
	}
	if len(spec.VolumeLifecycleModes) == 0 {
		spec.VolumeLifecycleModes = []storagev1.VolumeLifecycleMode{storagev1.VolumeLifecyclePersistent}
	}
}

func setDeviceCount(mode *resourcev1.DeviceAllocationMode, count *int64) {
	if fill(mode, resourcev1.DeviceAllocationModeExactCount); *mode == resourcev1.DeviceAllocationModeExactCount {
		fill(count, 1)
	}
}

func setExtensionDefaults(part any) {
	selectAll := func(policy **admissionv1.MatchPolicyType, namespaces, objects **metav1.LabelSelector) {
		point(policy, admissionv1.Equivalent)
		point(namespaces, metav1.LabelSelector{})
		point(objects, metav1.LabelSelector{})
	}
	switch it := part.(type) {
	case *admissionv1.ValidatingWebhook:
		selectAll(&it.MatchPolicy, &it.NamespaceSelector, &it.ObjectSelector)
		point(&it.FailurePolicy, admissionv1.Fail)
		point(&it.TimeoutSeconds, 10)
	case *admissionv1.MutatingWebhook:
		selectAll(&it.MatchPolicy, &it.NamespaceSelector, &it.ObjectSelector)
		point(&it.FailurePolicy, admissionv1.Fail)
		point(&it.TimeoutSeconds, 10)
		point(&it.ReinvocationPolicy, admissionv1.NeverReinvocationPolicy)
	case *admissionv1.MatchResources:
		selectAll(&it.MatchPolicy, &it.NamespaceSelector, &it.ObjectSelector)
	case *admissionv1.ValidatingAdmissionPolicySpec:
		point(&it.FailurePolicy, admissionv1.Fail)
	case *admissionv1.MutatingAdmissionPolicySpec:
		point(&it.FailurePolicy, admissionv1.Fail)
	case *admissionv1.Rule:
		point(&it.Scope, admissionv1.AllScopes)
	case *admissionv1.ServiceReference:
		point(&it.Port, 443)
	case *apiregistrationv1.ServiceReference:
		point(&it.Port, 443)
	case *apiextensionsv1.CustomResourceDefinition:
		apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(it)
	}
}
