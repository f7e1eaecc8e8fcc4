// Package plugins makes the checks of the admission plugins that a stock server has on: LimitRanger, ResourceQuota,
// Priority, RuntimeClass and ServiceAccount. Pod Security is a Rego rule.
package plugins

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// MayRefuse is false for most objects that no plugin can refuse or count, and costs little.
func MayRefuse(c *cluster.Cluster, object *manifest.Object) bool {
	if object.Is(schedulingv1.GroupName, "PriorityClass") || HasQuota(c, object.Namespace) || len(c.List("", "LimitRange", object.Namespace)) > 0 {
		return true
	}
	path, isWorkload := c.Settings.Workloads[object.GroupKind()]
	if !isWorkload {
		return false
	}
	spec := manifest.Map(object.Decoded, path.Child("spec")...)
	return spec["priority"] != nil || spec["preemptionPolicy"] != nil || spec["overhead"] != nil || spec["runtimeClassName"] != nil ||
		limitsSecrets(c.Find("", "ServiceAccount", object.Namespace, accountOf(spec)))
}

// Judge returns the refusals that depend on no other request.
func Judge(c *cluster.Cluster, request *cluster.Request) []cluster.Refusal {
	switch it := request.Object.(type) {
	case *corev1.Pod:
		return slices.Concat(
			brokenByDefaults(c, request, it), outsideRanges(c, request), unspecified(c, request, it),
			priorityConflicts(c, request), runtimeConflicts(c, request), unmountableSecrets(c, request, it),
		)
	case *corev1.PersistentVolumeClaim:
		return outsideRanges(c, request)
	case *schedulingv1.PriorityClass:
		return secondDefault(c, request, it)
	}
	return nil
}

// amountWords are the fields that decide what an object takes of a resource.
var amountWords = cluster.WordsOf("resources limits requests overhead")

// container is one of a Pod, with its place there.
type container struct {
	*corev1.Container
	path manifest.Path
}

func (c container) String() string {
	return fmt.Sprintf("container %q", c.Name)
}

func containersOf(pod *corev1.Pod) (all []container) {
	for i := range pod.Spec.Containers {
		all = append(all, container{&pod.Spec.Containers[i], manifest.Path{"spec", "containers", i}})
	}
	for i := range pod.Spec.InitContainers {
		all = append(all, container{&pod.Spec.InitContainers[i], manifest.Path{"spec", "initContainers", i}})
	}
	return all
}

func namesIn(list corev1.ResourceList) []corev1.ResourceName {
	return slices.Sorted(maps.Keys(list))
}

func has(list corev1.ResourceList, name corev1.ResourceName) bool {
	_, found := list[name]
	return found
}

// absenceDoubts says why an amount that is missing may be filled in after all.
func absenceDoubts(c *cluster.Cluster, request *cluster.Request) []string {
	if request.Sent == nil || !c.MayHide(request.Namespace()) {
		return nil
	}
	return []string{"a part of the set that is not seen may hold a LimitRange with defaults"}
}
