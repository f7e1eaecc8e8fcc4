package cluster

import (
	"reflect"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	helpers "k8s.io/component-helpers/resource"

	"github.com/crosscheck/crosscheck/runner/internal/kube/defaults"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// allocate fills in what the server generates before validating admission, and package defaults leaves out.
func allocate(request *Request) {
	request.guess("the fields that the server tracks are not known", "managedFields")
	_, custom := request.Object.(*unstructured.Unstructured)
	if custom || reflect.ValueOf(request.Object).Elem().FieldByName("Spec").IsValid() {
		request.Object.SetGeneration(1)
	}
	switch it := request.Object.(type) {
	case *corev1.Pod:
		it.Status.QOSClass = qualityOfService(it)
	case *batchv1.Job:
		if *it.Spec.ManualSelector {
			return
		}
		it.Spec.Selector = metav1.CloneSelectorAndAddLabel(orEmpty(it.Spec.Selector), batchv1.ControllerUidLabel, standInUID)
		added := map[string]string{"controller-uid": standInUID, batchv1.ControllerUidLabel: standInUID, "job-name": it.Name, batchv1.JobNameLabel: it.Name}
		// A Job without labels shares the map of its template.
		shared := request.Parent == nil && len(manifest.Map(request.Source.Decoded, "metadata", "labels")) == 0 && len(it.Labels) > 0
		for key, value := range added {
			if metav1.SetMetaDataLabel(&it.Spec.Template.ObjectMeta, key, value); shared {
				it.Labels[key] = value
			}
		}
	case *corev1.Service:
		allocateAddresses(request, &it.Spec)
	}
}

func allocateAddresses(request *Request, spec *corev1.ServiceSpec) {
	const why = "the cluster chooses its addresses and node ports"
	if spec.Type == corev1.ServiceTypeExternalName {
		return
	}
	if spec.ClusterIP == "" {
		spec.ClusterIP, spec.ClusterIPs = "10.96.0.100", []string{"10.96.0.100"}
		request.guess(why, "clusterIPs")
	}
	if len(spec.IPFamilies) == 0 {
		spec.IPFamilies = []corev1.IPFamily{corev1.IPv4Protocol}
		request.guess(why, "ipFamilies")
	}
	allocates := spec.Type == corev1.ServiceTypeNodePort || spec.Type == corev1.ServiceTypeLoadBalancer && *spec.AllocateLoadBalancerNodePorts
	for i := range spec.Ports {
		if allocates && spec.Ports[i].NodePort == 0 {
			spec.Ports[i].NodePort = 31000 + int32(i)
			request.guess(why, "nodePort")
		}
	}
}

func qualityOfService(pod *corev1.Pod) corev1.PodQOSClass {
	var all []corev1.ResourceRequirements
	if helpers.IsPodLevelResourcesSet(pod) {
		all = append(all, *pod.Spec.Resources)
	} else {
		for _, container := range defaults.Containers(&pod.Spec) {
			all = append(all, container.Resources)
		}
	}
	asks, guaranteed := false, true
	for _, each := range all {
		for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
			request, limit := each.Requests[name], each.Limits[name]
			asks, guaranteed = asks || !request.IsZero() || !limit.IsZero(), guaranteed && !limit.IsZero() && request.Equal(limit)
		}
	}
	switch {
	case !asks:
		return corev1.PodQOSBestEffort
	case guaranteed:
		return corev1.PodQOSGuaranteed
	default:
		return corev1.PodQOSBurstable
	}
}
