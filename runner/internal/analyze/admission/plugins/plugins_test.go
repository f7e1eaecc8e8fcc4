package plugins_test

import (
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	ct "github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster/clustertest"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/plugins"
)

type scenes map[string]struct{ manifests, want []string }

func (s scenes) run(t *testing.T) {
	t.Helper()
	for name, scene := range s {
		t.Run(name, func(t *testing.T) {
			c := ct.New(t, scene.manifests...)
			var requests []*cluster.Request
			var refusals []cluster.Refusal
			for _, object := range c.Objects {
				for _, request := range c.Requests(object) {
					found := plugins.Judge(c, request)
					if len(found) > 0 && !plugins.MayRefuse(c, object) {
						t.Errorf("MayRefuse passes over %s", object.Ref)
					}
					requests, refusals = append(requests, request), append(refusals, found...)
				}
			}
			ct.Expect(t, append(refusals, plugins.Totals(c, requests)...), scene.want...)
		})
	}
}

func list(texts ...string) []string { return texts }

func limitRange(name, item string) string {
	return ct.Object("v1", "LimitRange", name, "spec: {limits: [{"+item+"}]}")
}

func quota(hard string) string {
	return ct.Object("v1", "ResourceQuota", "budget", "spec: {hard: {"+hard+"}}")
}

func asking(resources string) string {
	return ct.Workload("Deployment", "web", "strategy: {type: Recreate}", "", "resources: {"+resources+"}")
}

func withPod(pod string) string { return ct.Workload("Deployment", "web", "", pod, "") }

const resources = "spec.template.spec.containers[0].resources"

func TestLimitRanges(t *testing.T) {
	most, ratio := limitRange("a", "type: Container, max: {cpu: 1}"), limitRange("a", "type: Container, maxLimitRequestRatio: {cpu: 2}")
	scenes{
		"at the max":      {list(most, asking("limits: {cpu: 1000m}")), nil},
		"above the max":   {list(most, asking("limits: {cpu: 1001m}")), list("outside-limit-range at " + resources + ".limits.cpu: ")},
		"at the ratio":    {list(ratio, asking("requests: {cpu: 1}, limits: {cpu: 2}")), nil},
		"above the ratio": {list(ratio, asking("requests: {cpu: 1}, limits: {cpu: 3}")), list("3 times its request")},
		"a request above the default limit": {
			list(limitRange("a", "type: Container, default: {cpu: 1}"), asking("requests: {cpu: 2}")), list("limit-range-defaults at " + resources + ".requests.cpu: "),
		},
		"a clash of its own is for another rule": {list(limitRange("a", "type: Container, default: {memory: 1Gi}"), asking("requests: {cpu: 2}, limits: {cpu: 1}")), nil},
		"two defaults": {
			list(limitRange("a", "type: Container, default: {cpu: 1}"), limitRange("b", "type: Container, default: {cpu: 4}"), asking("requests: {cpu: 2}")),
			list("? its LimitRanges have different defaults"),
		},
	}.run(t)
}

func TestQuotas(t *testing.T) {
	job := func(metadata string) string { return ct.Workload("Job", metadata, "", "", "") }
	scaler := ct.Object("autoscaling/v2", "HorizontalPodAutoscaler", "web", "spec: {maxReplicas: 9, scaleTargetRef: {kind: Deployment, name: web}}")
	scenes{
		"must be stated":          {list(quota("limits.memory: 1Gi"), asking("")), list("quota-needs-resources at " + resources + ": container \"app\" sets no limits.memory")},
		"one pod is too large":    {list(quota("requests.cpu: 1"), asking("limits: {cpu: 2}")), list("quota-exceeded at " + resources + ".requests.cpu: ")},
		"too many replicas":       {list(quota("pods: 2"), ct.Deployment(3)), list("quota-exceeded at spec.replicas: ")},
		"no replicas":             {list(quota("pods: 0"), ct.Deployment(0)), list("? as it is written, it makes none")},
		"another namespace":       {list(quota("pods: 0"), job("a, namespace: other")), nil},
		"the root certificate":    {list(quota("configmaps: 1"), ct.Object("v1", "ConfigMap", "a", "")), list("the limit is 1 with 1 taken.")},
		"jobs take turns":         {list(quota("pods: 1"), job("a"), job("b")), list("? it fits once the other Jobs have finished")},
		"a job beside what lasts": {list(quota("pods: 1"), job("a"), asking("")), list("the limit is 1 with 1 taken.")},
		"a hook may run first":    {list(quota("pods: 1"), job("a, annotations: {helm.sh/hook: pre-install}"), asking("")), list("? it is a hook")},
		"no room for a surge":     {list(quota("pods: 2"), ct.Deployment(2)), list("1 more Pod during a rollout, which then cannot start")},
		"room for a surge":        {list(quota("pods: 3"), ct.Deployment(2)), nil},
		"no room to scale":        {list(quota("pods: 3"), ct.Deployment(2), scaler), list("quota-headroom at spec.maxReplicas: ")},
		"out of scope":            {list(ct.Object("v1", "ResourceQuota", "a", "spec: {hard: {pods: 0}, scopes: [BestEffort]}"), asking("requests: {cpu: 1}")), nil},
	}.run(t)
}

func TestClassesAndAccounts(t *testing.T) {
	class := func(name, more string) string {
		return ct.Object("scheduling.k8s.io/v1", "PriorityClass", name, "value: 10, "+more)
	}
	sandbox := ct.Object("node.k8s.io/v1", "RuntimeClass", "sandbox", "handler: a, scheduling: {nodeSelector: {pool: a}}")
	strict := ct.Object("v1", "ServiceAccount", "default, annotations: {kubernetes.io/enforce-mountable-secrets: 'true'}", "secrets: [{name: db}]")
	scenes{
		"the class's priority":    {list(class("high", ""), withPod("priorityClassName: high, priority: 10")), nil},
		"another priority":        {list(class("high", ""), withPod("priorityClassName: high, priority: 0")), list("priority-conflict at spec.template.spec.priority: ")},
		"a class from elsewhere":  {list(withPod("priorityClassName: high, priority: 3")), nil},
		"a second default":        {list(class("a", "globalDefault: true"), class("b", "globalDefault: true")), list("priority-conflict at globalDefault: ")},
		"another node selector":   {list(sandbox, withPod("runtimeClassName: sandbox, nodeSelector: {pool: b}")), list("runtime-class-conflict at spec.template.spec.nodeSelector.pool: ")},
		"a Secret that is listed": {list(strict, withPod("volumes: [{name: a, secret: {secretName: db}}]")), nil},
		"one that is not":         {list(strict, withPod("volumes: [{name: a, secret: {secretName: tls}}]")), list("unmountable-secret at spec.template.spec.volumes[0].secret.secretName: ")},
	}.run(t)
}
