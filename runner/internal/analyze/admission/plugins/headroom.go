package plugins

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const ruleHeadroom = "quota-headroom"

// headroom warns where the Pods that a workload adds for a time, or their claims, would not fit.
func (l *ledger) headroom(request *cluster.Request) (refusals []cluster.Refusal) {
	if request.CountPath == nil {
		return nil
	}
	usage := usageOf(request)
	warn := func(more int64, when, outcome string, object *manifest.Object, path manifest.Path) {
		over := l.exceeded(l.lasting, usage, more)
		if more <= 0 || len(over) == 0 {
			return
		}
		kind := request.Kind.Kind
		if more > 1 {
			kind += "s"
		}
		refusal := request.Refuse(ruleHeadroom, nil, "ResourceQuota %q has no room for %d more %s %s%s: %s", l.quota.Name, more, kind, when, outcome, l.shortfall(over, l.lasting, usage, more))
		refusal.Object, refusal.Path = object, path
		refusals = append(refusals, refusal.By("the quota", l.object, manifest.Path{"spec", "hard", string(over[0])}))
	}
	if scaler, path, most := l.autoscalerOf(request.Source); scaler != nil {
		when := fmt.Sprintf("when %s %q is scaled to %d", request.Source.Kind, request.Source.Name, most)
		if !l.Judges(scaler) {
			scaler, path = request.Source, request.CountPath
		}
		warn(most-request.Count, when, "", scaler, path)
	}
	if surge, unavailable, path := rolloutOf(request.Source, request.Count); request.Sent != nil {
		outcome := ", which is then slower"
		if unavailable == 0 && len(l.exceeded(l.lasting, usage, 1)) > 0 {
			outcome = ", which then cannot start"
		}
		warn(surge, "during a rollout", outcome, request.Source, path)
	}
	return refusals
}

// autoscalerOf returns what scales a workload, or nil, and the place and value of its maximum.
func (l *ledger) autoscalerOf(workload *manifest.Object) (*manifest.Object, manifest.Path, int64) {
	for _, each := range []struct {
		group, kind, field string
		unset              int64
	}{{"autoscaling", "HorizontalPodAutoscaler", "maxReplicas", 0}, {"keda.sh", "ScaledObject", "maxReplicaCount", 100}} {
		for _, scaler := range l.List(each.group, each.kind, workload.Namespace) {
			target, path := manifest.Map(scaler.Decoded, "spec", "scaleTargetRef"), manifest.Path{"spec", each.field}
			if manifest.Text(target, "name") == workload.Name && cmp.Or(manifest.Text(target, "kind"), "Deployment") == workload.Kind {
				most, _ := path.Lookup(scaler.Decoded).(int64)
				return scaler, path, cmp.Or(most, each.unset)
			}
		}
	}
	return nil, nil, 0
}

// rolloutOf returns how many Pods an update may add and take away, and the field that says so.
func rolloutOf(workload *manifest.Object, replicas int64) (surge, unavailable int64, path manifest.Path) {
	strategy := manifest.Path{"spec", "strategy"}
	switch {
	case workload.Is("apps", "Deployment") && manifest.Text(workload.Decoded, strategy.Child("type")...) != "Recreate":
		path = strategy.Child("rollingUpdate")
	case workload.Is("argoproj.io", "Rollout") && strategy.Child("blueGreen").Lookup(workload.Decoded) != nil:
		return replicas, 0, strategy.Child("blueGreen")
	case workload.Is("argoproj.io", "Rollout"):
		path = strategy.Child("canary")
	default:
		return 0, 0, nil
	}
	scaled := func(field string, roundUp bool) int64 {
		share := intstr.FromString("25%")
		if written := path.Child(field).Lookup(workload.Decoded); written != nil {
			share = intstr.Parse(fmt.Sprint(written))
		}
		count, _ := intstr.GetScaledValueFromIntOrPercent(&share, int(replicas), roundUp)
		return int64(count)
	}
	return min(scaled("maxSurge", true), replicas), scaled("maxUnavailable", false), path.Child("maxSurge")
}
