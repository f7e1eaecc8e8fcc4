package plugins

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	helpers "k8s.io/component-helpers/resource"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
)

// shortCounts are the core resources that a quota can also count by their bare name.
var shortCounts = []string{"configmaps", "persistentvolumeclaims", "pods", "replicationcontrollers", "resourcequotas", "secrets", "services"}

func number[T int | int64](count T) resource.Quantity {
	return *resource.NewQuantity(int64(count), resource.DecimalSI)
}

// countOf returns what one object of a resource such as deployments.apps takes just by being there.
func countOf(resource string) corev1.ResourceList {
	usage := corev1.ResourceList{corev1.ResourceName("count/" + resource): number(1)}
	if slices.Contains(shortCounts, resource) {
		usage[corev1.ResourceName(resource)] = number(1)
	}
	return usage
}

// usageOf returns what one requested object takes, by the names that a quota can have.
func usageOf(request *cluster.Request) corev1.ResourceList {
	usage := countOf(request.Resource.String())
	switch it := request.Object.(type) {
	case *corev1.Pod:
		addAmounts(usage, helpers.PodRequests(it, helpers.PodResourcesOptions{}), helpers.PodLimits(it, helpers.PodResourcesOptions{}))
	case *corev1.Service:
		if it.Spec.Type == corev1.ServiceTypeLoadBalancer {
			usage[corev1.ResourceServicesLoadBalancers] = number(1)
		}
		if it.Spec.Type == corev1.ServiceTypeLoadBalancer || it.Spec.Type == corev1.ServiceTypeNodePort {
			usage[corev1.ResourceServicesNodePorts] = number(len(slices.DeleteFunc(slices.Clone(it.Spec.Ports), func(port corev1.ServicePort) bool { return port.NodePort == 0 })))
		}
	case *corev1.PersistentVolumeClaim:
		usage[corev1.ResourceRequestsStorage] = it.Spec.Resources.Requests[corev1.ResourceStorage]
		if class := cmp.Or(it.Annotations[corev1.BetaStorageClassAnnotation], *cmp.Or(it.Spec.StorageClassName, new(""))); class != "" {
			prefix := corev1.ResourceName(class + ".storageclass.storage.k8s.io/")
			usage[prefix+corev1.ResourcePersistentVolumeClaims], usage[prefix+corev1.ResourceRequestsStorage] = number(1), usage[corev1.ResourceRequestsStorage]
		}
	case *resourcev1.ResourceClaim:
		addDevices(usage, it.Spec.Devices.Requests)
	}
	return usage
}

func addAmounts(usage, requests, limits corev1.ResourceList) {
	for name, amount := range requests {
		if usage[corev1.DefaultResourceRequestsPrefix+name] = amount; !strings.Contains(string(name), "/") {
			usage[name] = amount
		}
	}
	for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage} {
		if amount, found := limits[name]; found {
			usage["limits."+name] = amount
		}
	}
}

// addDevices counts, of a request's alternatives, the largest in each class.
func addDevices(usage corev1.ResourceList, requests []resourcev1.DeviceRequest) {
	for _, request := range requests {
		most := map[string]int64{}
		note := func(class string, mode resourcev1.DeviceAllocationMode, count int64) {
			if mode == resourcev1.DeviceAllocationModeAll {
				count = resourcev1.AllocationResultsMaxSize
			}
			most[class] = max(most[class], count)
		}
		if exactly := request.Exactly; exactly != nil {
			note(exactly.DeviceClassName, exactly.AllocationMode, exactly.Count)
		}
		for _, alternative := range request.FirstAvailable {
			note(alternative.DeviceClassName, alternative.AllocationMode, alternative.Count)
		}
		for class, count := range most {
			add(usage, corev1.ResourceList{corev1.ResourceName(class + corev1.ResourceClaimsPerClass): number(1)}, count)
		}
	}
}

// add adds a multiple of usage to a total.
func add(total, usage corev1.ResourceList, times int64) corev1.ResourceList {
	for name, amount := range usage {
		amount = amount.DeepCopy()
		amount.Mul(times)
		amount.Add(total[name])
		total[name] = amount
	}
	return total
}

// inScope reports whether a quota counts the object. It must be in every scope of the quota.
func inScope(quota *corev1.ResourceQuota, request *cluster.Request) bool {
	var scopes []corev1.ScopedResourceSelectorRequirement
	for _, name := range quota.Spec.Scopes {
		scopes = append(scopes, corev1.ScopedResourceSelectorRequirement{ScopeName: name, Operator: corev1.ScopeSelectorOpExists})
	}
	if quota.Spec.ScopeSelector != nil {
		scopes = append(scopes, quota.Spec.ScopeSelector.MatchExpressions...)
	}
	return !slices.ContainsFunc(scopes, func(scope corev1.ScopedResourceSelectorRequirement) bool {
		switch it := request.Object.(type) {
		case *corev1.Pod:
			return !podInScope(it, scope)
		case *corev1.PersistentVolumeClaim:
			return scope.ScopeName != corev1.ResourceQuotaScopeVolumeAttributesClass || !selectsClass(scope, *cmp.Or(it.Spec.VolumeAttributesClassName, new("")))
		}
		return true
	})
}

func podInScope(pod *corev1.Pod, scope corev1.ScopedResourceSelectorRequirement) bool {
	switch scope.ScopeName {
	case corev1.ResourceQuotaScopeTerminating, corev1.ResourceQuotaScopeNotTerminating:
		return (pod.Spec.ActiveDeadlineSeconds != nil) == (scope.ScopeName == corev1.ResourceQuotaScopeTerminating)
	case corev1.ResourceQuotaScopeBestEffort, corev1.ResourceQuotaScopeNotBestEffort:
		return (pod.Status.QOSClass == corev1.PodQOSBestEffort) == (scope.ScopeName == corev1.ResourceQuotaScopeBestEffort)
	case corev1.ResourceQuotaScopePriorityClass:
		return selectsClass(scope, pod.Spec.PriorityClassName)
	case corev1.ResourceQuotaScopeCrossNamespacePodAffinity:
		return slices.ContainsFunc(affinityTerms(pod.Spec.Affinity), func(term corev1.PodAffinityTerm) bool {
			return len(term.Namespaces) > 0 || term.NamespaceSelector != nil
		})
	default:
		return false
	}
}

func selectsClass(scope corev1.ScopedResourceSelectorRequirement, class string) bool {
	if scope.Operator == corev1.ScopeSelectorOpExists || scope.Operator == corev1.ScopeSelectorOpDoesNotExist {
		return (class != "") == (scope.Operator == corev1.ScopeSelectorOpExists)
	}
	return (class != "" && slices.Contains(scope.Values, class)) == (scope.Operator == corev1.ScopeSelectorOpIn)
}

func affinityTerms(affinity *corev1.Affinity) (terms []corev1.PodAffinityTerm) {
	if affinity == nil {
		return nil
	}
	for _, each := range []*corev1.PodAffinity{affinity.PodAffinity, (*corev1.PodAffinity)(affinity.PodAntiAffinity)} {
		if each == nil {
			continue
		}
		terms = append(terms, each.RequiredDuringSchedulingIgnoredDuringExecution...)
		for _, preferred := range each.PreferredDuringSchedulingIgnoredDuringExecution {
			terms = append(terms, preferred.PodAffinityTerm)
		}
	}
	return terms
}
