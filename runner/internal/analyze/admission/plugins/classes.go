package plugins

import (
	"fmt"
	"maps"
	"slices"

	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const (
	rulePriority = "priority-conflict"
	ruleRuntime  = "runtime-class-conflict"
)

func priorityConflicts(c *cluster.Cluster, request *cluster.Request) (refusals []cluster.Refusal) {
	spec := request.Sent.Spec
	class, object := c.PriorityClass(spec.PriorityClassName)
	if class == nil {
		return nil
	}
	giver := fmt.Sprintf("PriorityClass %q gives it", class.Name)
	if class.Name == "" {
		giver = "without a PriorityClass it gets"
	}
	refuse := func(field, classField string, own, given any) {
		refusal := request.Refuse(rulePriority, manifest.Path{"spec", field}, "the pod sets %s to %v, but %s %v", field, own, giver, given)
		refusals = append(refusals, refusal.By("the class", object, manifest.Path{classField}))
	}
	if spec.Priority != nil && *spec.Priority != class.Value {
		refuse("priority", "value", *spec.Priority, class.Value)
	}
	if spec.PreemptionPolicy != nil && *spec.PreemptionPolicy != *class.PreemptionPolicy {
		refuse("preemptionPolicy", "preemptionPolicy", *spec.PreemptionPolicy, *class.PreemptionPolicy)
	}
	return refusals
}

func secondDefault(c *cluster.Cluster, request *cluster.Request, class *schedulingv1.PriorityClass) []cluster.Refusal {
	_, first := c.PriorityClass("")
	if !class.GlobalDefault || first == nil || first.Name == class.Name {
		return nil
	}
	path := manifest.Path{"globalDefault"}
	refusal := request.Refuse(rulePriority, path, "PriorityClass %q is the global default already, and there can be only one", first.Name)
	refusal.Remedy = "Remove `globalDefault` from one of them."
	return []cluster.Refusal{refusal.By("the other default", first, path)}
}

func runtimeConflicts(c *cluster.Cluster, request *cluster.Request) (refusals []cluster.Refusal) {
	spec, overhead := request.Sent.Spec, manifest.Path{"spec", "overhead"}
	if spec.RuntimeClassName == nil {
		if len(spec.Overhead) > 0 {
			refusals = append(refusals, request.Refuse(ruleRuntime, overhead, "the pod sets overhead, which only a RuntimeClass may give it"))
		}
		return refusals
	}
	object := c.Find(nodev1.GroupName, "RuntimeClass", "", *spec.RuntimeClassName)
	if object == nil {
		return nil
	}
	class := cluster.Stored[nodev1.RuntimeClass](c, object)
	if len(spec.Overhead) > 0 && (class.Overhead == nil || !equality.Semantic.DeepEqual(class.Overhead.PodFixed, spec.Overhead)) {
		refusal := request.Refuse(ruleRuntime, overhead, "the pod's overhead is not that of RuntimeClass %q", class.Name)
		refusals = append(refusals, refusal.By("the class", object, manifest.Path{"overhead"}).Unless(amountWords.Vague(request.Source)...))
	}
	if class.Scheduling == nil {
		return refusals
	}
	for _, key := range slices.Sorted(maps.Keys(spec.NodeSelector)) {
		if wanted, both := class.Scheduling.NodeSelector[key]; both && wanted != spec.NodeSelector[key] {
			refusal := request.Refuse(ruleRuntime, manifest.Path{"spec", "nodeSelector", key},
				"the pod selects nodes with %s=%s, but RuntimeClass %q selects %[1]s=%[4]s", key, spec.NodeSelector[key], class.Name, wanted)
			refusals = append(refusals, refusal.By("the class", object, manifest.Path{"scheduling", "nodeSelector", key}))
		}
	}
	return refusals
}
