package defaults

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	helpers "k8s.io/component-helpers/resource"

	"github.com/crosscheck/crosscheck/runner/internal/kube/history"
)

// setPodResources completes the pod-level resources of a Pod that has some, from those of its containers.
func setPodResources(pod *corev1.Pod, minor int) {
	own, late := pod.Spec.Resources, history.LatePodResourceDefaults.In(minor)
	if own == nil || len(own.Limits)+len(own.Requests) == 0 {
		return
	}
	limits := helpers.AggregateContainerLimits(pod, helpers.PodResourcesOptions{})
	FillResources(&own.Limits, only(limits, func(name corev1.ResourceName) bool {
		_, requested := own.Requests[name]
		return isHugePages(name) && !requested
	}))
	if len(own.Limits) == 0 && !late {
		return
	}
	requests := helpers.AggregateContainerRequests(pod, helpers.PodResourcesOptions{})
	FillResources(&own.Requests, only(requests, func(name corev1.ResourceName) bool { return !isHugePages(name) }))
	FillResources(&own.Requests, own.Limits)
	if !late {
		return
	}
	for name, request := range own.Requests {
		unlimited := slices.ContainsFunc(Containers(&pod.Spec), func(container *corev1.Container) bool {
			_, limited := container.Resources.Limits[name]
			return !limited
		})
		limit := limits[name]
		if request.Cmp(limit) > 0 {
			limit = request
		}
		if !unlimited {
			FillResources(&own.Limits, corev1.ResourceList{name: limit})
		}
	}
}

// only returns the wanted ones among the resources that can be set for a whole pod.
func only(list corev1.ResourceList, wanted func(corev1.ResourceName) bool) corev1.ResourceList {
	list = maps.Clone(list)
	maps.DeleteFunc(list, func(name corev1.ResourceName, _ resource.Quantity) bool {
		return !helpers.IsSupportedPodLevelResource(name) || !wanted(name)
	})
	return list
}

func isHugePages(name corev1.ResourceName) bool {
	return strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
}
