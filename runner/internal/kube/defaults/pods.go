package defaults

import (
	"regexp"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/crosscheck/crosscheck/runner/internal/kube/history"
)

func setPodDefaults(part any, minor int) {
	switch it := part.(type) {
	case *corev1.Pod:
		setBarePodDefaults(it, minor)
	case *corev1.PodSpec:
		fill(&it.ServiceAccountName, it.DeprecatedServiceAccount)
		it.DeprecatedServiceAccount = it.ServiceAccountName
		fill(&it.DNSPolicy, corev1.DNSClusterFirst)
		fill(&it.RestartPolicy, corev1.RestartPolicyAlways)
		fill(&it.SchedulerName, corev1.DefaultSchedulerName)
		point(&it.SecurityContext, corev1.PodSecurityContext{})
		point(&it.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)
	case *corev1.EphemeralContainerCommon:
		setPodDefaults((*corev1.Container)(it), minor)
	case *corev1.Container:
		fill(&it.ImagePullPolicy, pullPolicy(it.Image))
		fill(&it.TerminationMessagePath, corev1.TerminationMessagePathDefault)
		fill(&it.TerminationMessagePolicy, corev1.TerminationMessageReadFile)
	case *corev1.ContainerPort:
		fill(&it.Protocol, corev1.ProtocolTCP)
	case *corev1.Probe:
		fill(&it.TimeoutSeconds, 1)
		fill(&it.PeriodSeconds, 10)
		fill(&it.SuccessThreshold, 1)
		fill(&it.FailureThreshold, 3)
	case *corev1.HTTPGetAction:
		fill(&it.Path, "/")
		fill(&it.Scheme, corev1.URISchemeHTTP)
	case *corev1.GRPCAction:
		point(&it.Service, "")
	case *corev1.ObjectFieldSelector:
		fill(&it.APIVersion, "v1")
	case *corev1.FileKeySelector:
		point(&it.Optional, false)
	case *corev1.ResourceList:
		for name, amount := range *it {
			amount.RoundUp(resource.Milli)
			(*it)[name] = amount
		}
	}
}

// setBarePodDefaults gives what a Pod gets, and a template does not.
func setBarePodDefaults(pod *corev1.Pod, minor int) {
	spec := &pod.Spec
	if grace := spec.TerminationGracePeriodSeconds; grace != nil && *grace < 0 {
		*grace = 1
	}
	point(&spec.EnableServiceLinks, corev1.DefaultEnableServiceLinks)
	for _, container := range Containers(spec) {
		FillResources(&container.Resources.Requests, container.Resources.Limits)
		for i := 0; spec.HostNetwork && i < len(container.Ports); i++ {
			fill(&container.Ports[i].HostPort, container.Ports[i].ContainerPort)
		}
	}
	if !history.LatePodResourceDefaults.In(minor) {
		setPodResources(pod, minor)
	}
}

// Containers lists the init containers of a pod, and then the others.
func Containers(spec *corev1.PodSpec) (all []*corev1.Container) {
	for _, list := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	return all
}

// FillResources adds the amounts that a list lacks.
func FillResources(list *corev1.ResourceList, from corev1.ResourceList) {
	for name, amount := range from {
		if _, has := (*list)[name]; has {
			continue
		}
		if *list == nil {
			*list = corev1.ResourceList{}
		}
		(*list)[name] = amount.DeepCopy()
	}
}

// floatingImage matches a well-formed reference that has the tag latest, or neither a tag nor a digest.
var floatingImage = sync.OnceValue(func() *regexp.Regexp {
	const (
		label    = `[a-zA-Z0-9]([-a-zA-Z0-9]*[a-zA-Z0-9])?`
		registry = `((` + label + `(\.` + label + `)*|\[[a-fA-F0-9:]+\])(:\d+)?/)?`
		part     = `[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*`
	)
	return regexp.MustCompile(`^` + registry + part + `(/` + part + `)*(:latest(@sha\d+:[a-f0-9]{64,})?)?$`)
})

func pullPolicy(image string) corev1.PullPolicy {
	if floatingImage().MatchString(image) {
		return corev1.PullAlways
	}
	return corev1.PullIfNotPresent
}
