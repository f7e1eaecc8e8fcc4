package plugins

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	helpers "k8s.io/component-helpers/resource"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const (
	ruleUnspecified = "quota-needs-resources"
	ruleExceeded    = "quota-exceeded"
)

// usageWords are the fields that decide what a quota counts.
var usageWords = cluster.WordsOf("resources limits requests replicas parallelism completions suspend type priorityClassName activeDeadlineSeconds")

// HasQuota reports whether a namespace has a ResourceQuota.
func HasQuota(c *cluster.Cluster, namespace string) bool {
	return len(c.List("", "ResourceQuota", namespace)) > 0
}

// unspecified reports the containers that lack an amount of CPU or memory that a quota counts.
func unspecified(c *cluster.Cluster, request *cluster.Request, pod *corev1.Pod) (refusals []cluster.Refusal) {
	if helpers.IsPodLevelResourcesSet(pod) {
		return nil
	}
	for _, object := range c.List("", "ResourceQuota", pod.Namespace) {
		quota := cluster.Stored[corev1.ResourceQuota](c, object)
		if !inScope(quota, request) {
			continue
		}
		for _, each := range containersOf(pod) {
			if missing := missingAmounts(quota.Spec.Hard, each.Resources); len(missing) > 0 {
				refusal := request.Refuse(ruleUnspecified, each.path.Child("resources"), "%s sets no %s, which ResourceQuota %q requires", each, strings.Join(missing, ", "), quota.Name)
				refusal = refusal.By("the quota", object, manifest.Path{"spec", "hard"})
				refusals = append(refusals, refusal.Unless(amountWords.Vague(request.Source)...).Unless(absenceDoubts(c, request)...))
			}
		}
	}
	return refusals
}

func missingAmounts(hard corev1.ResourceList, amounts corev1.ResourceRequirements) (missing []string) {
	for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		if (has(hard, name) || has(hard, "requests."+name)) && !has(amounts.Requests, name) {
			missing = append(missing, "requests."+string(name))
		}
		if has(hard, "limits."+name) && !has(amounts.Limits, name) {
			missing = append(missing, "limits."+string(name))
		}
	}
	return missing
}

// A ledger is one quota, with what has been admitted under it.
type ledger struct {
	*cluster.Cluster
	object *manifest.Object
	quota  *corev1.ResourceQuota
	// lasting is taken for good, and passing by Jobs until they finish.
	lasting, passing corev1.ResourceList
	admitted         []*cluster.Request
}

// Totals returns the refusals by quotas. It is given every request of each namespace that has one, judged or not.
func Totals(c *cluster.Cluster, requests []*cluster.Request) (refusals []cluster.Refusal) {
	byNamespace := map[string][]*cluster.Request{}
	for _, request := range requests {
		if namespace := request.Object.GetNamespace(); HasQuota(c, namespace) && !countedElsewhere(c, request.Source) {
			byNamespace[namespace] = append(byNamespace[namespace], request)
		}
	}
	for _, namespace := range slices.Sorted(maps.Keys(byNamespace)) {
		for _, object := range c.List("", "ResourceQuota", namespace) {
			book := ledger{Cluster: c, object: object, quota: cluster.Stored[corev1.ResourceQuota](c, object), lasting: furniture(c, namespace), passing: corev1.ResourceList{}}
			refusals = append(refusals, book.admitAll(byNamespace[namespace])...)
		}
	}
	return slices.DeleteFunc(refusals, func(refusal cluster.Refusal) bool { return !c.Judges(refusal.Object) })
}

// countedElsewhere is true for what a copy of a cluster holds beside its owner, and for a Pod or Job that has ended.
func countedElsewhere(c *cluster.Cluster, object *manifest.Object) bool {
	if phase := object.Text("status", "phase"); phase == "Succeeded" || phase == "Failed" || object.Text("status", "completionTime") != "" {
		return true
	}
	_, isWorkload := c.Settings.Workloads[object.GroupKind()]
	return isWorkload && slices.ContainsFunc(manifest.List(object.Decoded, "metadata", "ownerReferences"), func(written any) bool {
		owner := cluster.Decode[metav1.OwnerReference](manifest.Map(written))
		ref := manifest.Ref{APIVersion: owner.APIVersion, Kind: owner.Kind}
		_, makesPods := c.Settings.Workloads[ref.GroupKind()]
		return makesPods && c.Find(ref.Group(), owner.Kind, object.Namespace, owner.Name) != nil
	})
}

// furniture is what the cluster puts in every namespace, unless the set has it.
func furniture(c *cluster.Cluster, namespace string) corev1.ResourceList {
	used := corev1.ResourceList{}
	for kind, name := range cluster.Furniture {
		if c.Find(kind.Group, kind.Kind, namespace, name) == nil {
			maps.Copy(used, countOf(strings.ToLower(kind.Kind)+"s"))
		}
	}
	return used
}

// passes reports whether the object goes away by itself: a hook, or what a Job or CronJob makes.
func passes(request *cluster.Request) bool {
	return request.Source.IsHook() || request.Parent != nil && request.Source.Group() == "batch"
}

// admitAll takes what lasts first, and then holds each passing thing to the room that is left.
func (l *ledger) admitAll(requests []*cluster.Request) (refusals []cluster.Refusal) {
	for _, passing := range []bool{false, true} {
		for _, request := range requests {
			if passes(request) == passing && inScope(l.quota, request) {
				refusals = append(refusals, l.admit(request)...)
			}
		}
	}
	if len(refusals) > 0 {
		return refusals
	}
	for _, request := range l.admitted {
		refusals = append(refusals, l.headroom(request)...)
	}
	return refusals
}

func (l *ledger) admit(request *cluster.Request) []cluster.Refusal {
	usage, count := usageOf(request), max(request.Count, 1)
	used := l.lasting
	if request.Count == 0 {
		used = nil
	}
	over, doubts := l.exceeded(used, usage, count), usageWords.Doubts(request)
	switch {
	// A quota does not refuse itself, and what is not judged is there already.
	case request.Source == l.object || !l.Judges(request.Source):
	case len(over) > 0 && request.Source.IsHook() && len(l.exceeded(nil, usage, count)) == 0:
		return l.refuse(request, over, used, "it is a hook, and may run before the rest is there")
	case len(over) > 0:
		return l.refuse(request, over, used, doubts...)
	}
	switch {
	case len(doubts) > 0 || request.Count == 0:
	case !passes(request):
		add(l.lasting, usage, count)
		l.admitted = append(l.admitted, request)
	case request.Source.Kind == "Job" && !request.Source.IsHook():
		used = add(l.lasting.DeepCopy(), l.passing, 1)
		if over = l.exceeded(used, usage, count); len(over) > 0 {
			return l.refuse(request, over, used, "it fits once the other Jobs have finished")
		}
		add(l.passing, usage, count)
	}
	return nil
}

// exceeded lists the resources for which a multiple of usage does not fit beside what is used.
func (l *ledger) exceeded(used, usage corev1.ResourceList, times int64) []corev1.ResourceName {
	wanted := add(corev1.ResourceList{}, usage, times)
	return slices.DeleteFunc(namesIn(l.quota.Spec.Hard), func(name corev1.ResourceName) bool {
		total := wanted[name].DeepCopy()
		if total.IsZero() {
			return true
		}
		total.Add(used[name])
		return total.Cmp(l.quota.Spec.Hard[name]) <= 0
	})
}

// shortfall says what a multiple of usage needs, and what there is.
func (l *ledger) shortfall(over []corev1.ResourceName, used, usage corev1.ResourceList, times int64) string {
	wanted, parts := add(corev1.ResourceList{}, usage, times), make([]string, len(over))
	for i, name := range over {
		need, taken, hard := wanted[name], used[name], l.quota.Spec.Hard[name]
		if parts[i] = fmt.Sprintf("%s needs %s, and the limit is %s", name, &need, &hard); !taken.IsZero() {
			parts[i] += fmt.Sprintf(" with %s taken", &taken)
		}
	}
	return strings.Join(parts, "; ")
}

func (l *ledger) refuse(request *cluster.Request, over []corev1.ResourceName, used corev1.ResourceList, doubts ...string) []cluster.Refusal {
	usage, count, subject := usageOf(request), max(request.Count, 1), request.Subject()
	if count > 1 {
		subject = fmt.Sprintf("its %d %ss", count, request.Kind.Kind)
	}
	refusal := request.Refuse(ruleExceeded, fieldThatTakes(request, over[0]), "ResourceQuota %q has no room for %s: %s", l.quota.Name, subject, l.shortfall(over, used, usage, count))
	if count > 1 && len(l.exceeded(used, usage, 1)) == 0 {
		refusal.Path = request.CountPath
	}
	return []cluster.Refusal{refusal.By("the quota", l.object, manifest.Path{"spec", "hard", string(over[0])}).Unless(doubts...)}
}

// fieldThatTakes returns the field that has the largest part in a resource.
func fieldThatTakes(request *cluster.Request, name corev1.ResourceName) manifest.Path {
	switch it := request.Object.(type) {
	case *corev1.Pod:
		amountOf := func(each container) corev1.ResourceList {
			usage := corev1.ResourceList{}
			addAmounts(usage, each.Resources.Requests, each.Resources.Limits)
			return usage
		}
		takers := slices.DeleteFunc(containersOf(it), func(each container) bool { return !has(amountOf(each), name) })
		if len(takers) == 0 {
			return nil
		}
		largest := slices.MaxFunc(takers, func(a, b container) int { return new(amountOf(a)[name]).Cmp(amountOf(b)[name]) })
		side, plain, _ := strings.Cut(string(name), ".")
		if side != "requests" && side != "limits" {
			side, plain = "", string(name)
		}
		return largest.path.Child("resources", cmp.Or(side, "requests"), plain)
	case *corev1.PersistentVolumeClaim:
		if strings.HasSuffix(string(name), string(corev1.ResourceRequestsStorage)) {
			return manifest.Path{"spec", "resources", "requests", "storage"}
		}
	case *corev1.Service:
		if strings.HasPrefix(string(name), "services.") {
			return manifest.Path{"spec", "type"}
		}
	}
	return nil
}
