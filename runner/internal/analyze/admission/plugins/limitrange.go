package plugins

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	helpers "k8s.io/component-helpers/resource"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/kube/defaults"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const (
	ruleOutsideRange  = "outside-limit-range"
	ruleRangeDefaults = "limit-range-defaults"
)

const theClaim = "the claim"

// A consumer is what an item of a LimitRange bounds: a container, a whole pod or a claim.
type consumer struct {
	name string
	// path is that of its resources.
	path             manifest.Path
	requests, limits corev1.ResourceList
	// written has what it asks for without a LimitRange's defaults.
	written corev1.ResourceRequirements
}

func consumersOf(request *cluster.Request, kind corev1.LimitType) (all []consumer) {
	switch it := request.Object.(type) {
	case *corev1.PersistentVolumeClaim:
		if requests := it.Spec.Resources.Requests; kind == corev1.LimitTypePersistentVolumeClaim {
			all = append(all, consumer{theClaim, manifest.Path{"spec", "resources"}, requests, nil, corev1.ResourceRequirements{Requests: requests}})
		}
	case *corev1.Pod:
		sent := containersOf(request.Sent)
		for i, each := range containersOf(it) {
			if kind == corev1.LimitTypeContainer {
				all = append(all, consumer{each.String(), each.path.Child("resources"), each.Resources.Requests, each.Resources.Limits, sent[i].Resources})
			}
		}
		if options := (helpers.PodResourcesOptions{ExcludeOverhead: true}); kind == corev1.LimitTypePod {
			whole := corev1.ResourceRequirements{Requests: helpers.PodRequests(it, options), Limits: helpers.PodLimits(it, options)}
			all = append(all, consumer{"the pod as a whole", manifest.Path{"spec", "resources"}, whole.Requests, whole.Limits, whole})
		}
	}
	return all
}

// A breach is an amount that a bound rules out.
type breach struct {
	// side is "requests" or "limits".
	side   string
	absent bool
	words  string
}

func outsideRanges(c *cluster.Cluster, request *cluster.Request) (refusals []cluster.Refusal) {
	for _, object := range c.List("", "LimitRange", request.Namespace()) {
		for i, item := range cluster.Stored[corev1.LimitRange](c, object).Spec.Limits {
			for _, each := range consumersOf(request, item.Type) {
				check := func(field string, bounds corev1.ResourceList, breaks func(corev1.ResourceName, resource.Quantity) *breach) {
					for _, name := range namesIn(bounds) {
						found := breaks(name, bounds[name])
						if found == nil {
							continue
						}
						bound := bounds[name]
						refusal := request.Refuse(ruleOutsideRange, each.path.Child(found.side, string(name)), "%s %s, but LimitRange %q has a %s of %s",
							each.name, found.words, object.Name, field, &bound)
						refusal = refusal.By("the bound", object, manifest.Path{"spec", "limits", i, field, string(name)}).Unless(amountWords.Doubts(request)...)
						if found.absent {
							refusal = refusal.Unless(absenceDoubts(c, request)...)
						}
						refusals = append(refusals, refusal)
					}
				}
				check("min", item.Min, each.belowMin)
				if check("max", item.Max, each.aboveMax); request.Sent != nil {
					check("maxLimitRequestRatio", item.MaxLimitRequestRatio, each.aboveRatio)
				}
			}
		}
	}
	return refusals
}

// breachAt describes the request or limit that the consumer has, or lacks.
func (c consumer) breachAt(side string, name corev1.ResourceName) *breach {
	list, written := c.requests, c.written.Requests
	if side == "limits" {
		list, written = c.limits, c.written.Limits
	}
	what := fmt.Sprintf("%s %s", name, strings.TrimSuffix(side, "s"))
	switch amount, found := list[name]; {
	case !found:
		return &breach{side, true, "has no " + what}
	case !has(written, name):
		return &breach{side, false, fmt.Sprintf("gets the default %s of %s", what, &amount)}
	default:
		return &breach{side, false, fmt.Sprintf("has the %s %s", what, &amount)}
	}
}

func (c consumer) belowMin(name corev1.ResourceName, least resource.Quantity) *breach {
	switch {
	case !has(c.requests, name) || least.Cmp(c.requests[name]) > 0:
		return c.breachAt("requests", name)
	case has(c.limits, name) && least.Cmp(c.limits[name]) > 0:
		return c.breachAt("limits", name)
	}
	return nil
}

func (c consumer) aboveMax(name corev1.ResourceName, most resource.Quantity) *breach {
	// A claim's limits are not looked at, so its request must be there.
	isClaim := c.name == theClaim
	switch {
	case !isClaim && (!has(c.limits, name) || most.Cmp(c.limits[name]) < 0):
		return c.breachAt("limits", name)
	case isClaim && !has(c.requests, name) || most.Cmp(c.requests[name]) < 0:
		return c.breachAt("requests", name)
	}
	return nil
}

func (c consumer) aboveRatio(name corev1.ResourceName, most resource.Quantity) *breach {
	request, limit := c.requests[name], c.limits[name]
	switch {
	case request.IsZero():
		return c.breachAt("requests", name)
	case limit.IsZero():
		return c.breachAt("limits", name)
	}
	// The server's arithmetic, which decides the cases at the bound.
	ratio := float64(limit.Value()) / float64(request.Value())
	if max(limit.Value(), request.Value()) <= resource.MaxMilliValue {
		ratio = float64(limit.MilliValue()) / float64(request.MilliValue())
	}
	if ratio*1000 <= float64(most.MilliValue()) {
		return nil
	}
	found := c.breachAt("limits", name)
	found.words += fmt.Sprintf(", which is %.4g times its request of %s", ratio, &request)
	return found
}

// A clash is a pair of amounts that validation refuses.
type clash struct {
	path  manifest.Path
	words string
}

// brokenByDefaults reports the clashes that a Pod has only with a LimitRange's defaults.
func brokenByDefaults(c *cluster.Cluster, request *cluster.Request, pod *corev1.Pod) (refusals []cluster.Refusal) {
	ranges := c.List("", "LimitRange", request.Namespace())
	if len(ranges) == 0 {
		return nil
	}
	alone := request.Sent.DeepCopy()
	defaults.Prepare(alone, c.Settings.KubernetesMinor)
	own := clashesOf(alone)
	for _, found := range clashesOf(pod) {
		if slices.ContainsFunc(own, func(other clash) bool { return slices.Equal(other.path, found.path) }) {
			continue
		}
		refusal := request.Refuse(ruleRangeDefaults, found.path, "with the defaults of its namespace's LimitRange, %s", found.words)
		for _, object := range ranges {
			refusal = refusal.By("the defaults", object, manifest.Path{"spec", "limits"})
		}
		refusals = append(refusals, refusal.Unless(amountWords.Doubts(request)...))
	}
	return refusals
}

func clashesOf(pod *corev1.Pod) (clashes []clash) {
	for _, each := range containersOf(pod) {
		clashes = append(clashes, clashesWithin(each.String(), each.path.Child("resources"), each.Resources)...)
	}
	whole, path := pod.Spec.Resources, manifest.Path{"spec", "resources"}
	if whole == nil {
		return clashes
	}
	clashes = append(clashes, clashesWithin("the pod", path, *whole)...)
	sums := helpers.AggregateContainerRequests(pod, helpers.PodResourcesOptions{})
	for _, name := range namesIn(whole.Requests) {
		if sum, own := sums[name], whole.Requests[name]; sum.Cmp(own) > 0 {
			clashes = append(clashes, clash{path.Child("requests", string(name)), fmt.Sprintf("the containers request %s of %s, above the pod's %s", &sum, name, &own)})
		}
	}
	for _, each := range containersOf(pod)[:len(pod.Spec.Containers)] {
		for _, name := range namesIn(whole.Limits) {
			if limit, own := each.Resources.Limits[name], whole.Limits[name]; limit.Cmp(own) > 0 {
				clashes = append(clashes, clash{each.path.Child("resources", "limits", string(name)), fmt.Sprintf("%s has the %s limit %s, above the pod's %s", each, name, &limit, &own)})
			}
		}
	}
	return clashes
}

func clashesWithin(owner string, path manifest.Path, amounts corev1.ResourceRequirements) (clashes []clash) {
	for _, name := range namesIn(amounts.Requests) {
		request, limit, at := amounts.Requests[name], amounts.Limits[name], path.Child("requests", string(name))
		switch exact := isExtended(name) || isHugePages(name); {
		case has(amounts.Limits, name) && request.Cmp(limit) > 0:
			clashes = append(clashes, clash{at, fmt.Sprintf("%s requests %s of %s, above its limit of %s", owner, &request, name, &limit)})
		case exact && (!has(amounts.Limits, name) || !request.Equal(limit)):
			clashes = append(clashes, clash{at, fmt.Sprintf("%s requests %s of %s, which needs a limit of the same amount", owner, &request, name)})
		case isHugePages(name) && !namesCPUOrMemory(amounts.Requests) && !namesCPUOrMemory(amounts.Limits):
			clashes = append(clashes, clash{at, fmt.Sprintf("%s requests %s, which needs an amount of CPU or memory too", owner, name)})
		}
	}
	return clashes
}

func namesCPUOrMemory(list corev1.ResourceList) bool {
	return has(list, corev1.ResourceCPU) || has(list, corev1.ResourceMemory)
}

func isHugePages(name corev1.ResourceName) bool {
	return strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
}

func isExtended(name corev1.ResourceName) bool {
	return strings.Contains(string(name), "/") && !strings.Contains(string(name), corev1.ResourceDefaultNamespacePrefix)
}
