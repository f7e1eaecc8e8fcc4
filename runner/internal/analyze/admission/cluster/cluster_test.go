package cluster_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	ct "github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster/clustertest"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func TestWhatControllersMake(t *testing.T) {
	const claim = "{metadata: {name: data}, spec: {resources: {requests: {storage: 1Gi}}}}"
	const job = "{spec: {parallelism: 3, completions: 2, template: {spec: {containers: [{name: a, image: a}]}}}}"
	for name, test := range map[string]struct {
		manifest string
		want     []string
	}{
		"Deployment": {ct.Deployment(3), []string{"1 deployments.apps at ", "1 replicasets.apps at ", "3 pods at spec.template"}},
		"paused":     {ct.Workload("Deployment", "web", "paused: true", "", ""), []string{"1 deployments.apps at ", "0 replicasets.apps at ", "0 pods at spec.template"}},
		"StatefulSet": {
			ct.Workload("StatefulSet", "db", "replicas: 2, volumeClaimTemplates: ["+claim+"]", "", ""),
			[]string{"1 statefulsets.apps at ", "2 persistentvolumeclaims at spec.volumeClaimTemplates[0]", "2 pods at spec.template"},
		},
		"CronJob": {
			ct.Object("batch/v1", "CronJob", "report", "spec: {jobTemplate: "+job+"}"),
			[]string{"1 cronjobs.batch at ", "1 jobs.batch at spec.jobTemplate", "2 pods at spec.jobTemplate.spec.template"},
		},
		"ephemeral volume": {
			ct.Workload("DaemonSet", "agent", "", "volumes: [{name: a, ephemeral: {volumeClaimTemplate: "+claim+"}}]", ""),
			[]string{"1 daemonsets.apps at ", "1 pods at spec.template", "1 persistentvolumeclaims at spec.template.spec.volumes[0].ephemeral.volumeClaimTemplate"},
		},
		"Rollout that borrows its template": {ct.Object("argoproj.io/v1alpha1", "Rollout", "web", "spec: {workloadRef: {name: web}}"), []string{"1 rollouts.argoproj.io at "}},
		"plural of a Gateway":               {ct.Object("gateway.networking.k8s.io/v1", "Gateway", "edge", ""), []string{"1 gateways.gateway.networking.k8s.io at "}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, request := range ct.Last(ct.New(t, test.manifest)) {
				got = append(got, fmt.Sprintf("%d %s at %s", request.Count, request.Resource, request.Path))
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestWhatAPodIsGiven(t *testing.T) {
	limits := ct.Object("v1", "LimitRange", "range", "spec: {limits: [{type: Container, max: {cpu: 1, memory: 1Gi}}]}")
	for name, test := range map[string]struct {
		manifests []string
		path      manifest.Path
		want      any
	}{
		"a range's max as its request": {[]string{limits, ct.Deployment(1)}, manifest.Path{"spec", "containers", 0, "resources", "requests", "cpu"}, "1"},
		"a class of service":           {[]string{limits, ct.Deployment(1)}, manifest.Path{"status", "qosClass"}, "Guaranteed"},
		"the default account":          {[]string{ct.Deployment(1)}, manifest.Path{"spec", "serviceAccountName"}, "default"},
		"a token":                      {[]string{ct.Deployment(1)}, manifest.Path{"spec", "volumes", 0, "name"}, "kube-api-access-xxxxx"},
		"no token if its account says so": {
			[]string{ct.Object("v1", "ServiceAccount", "default", "automountServiceAccountToken: false"), ct.Deployment(1)}, manifest.Path{"spec", "volumes"}, nil,
		},
		"the default priority": {
			[]string{ct.Object("scheduling.k8s.io/v1", "PriorityClass", "usual", "value: 7, globalDefault: true"), ct.Deployment(1)}, manifest.Path{"spec", "priority"}, int64(7),
		},
		"its index": {[]string{ct.Workload("Job", "a", "completionMode: Indexed", "", "")}, manifest.Path{"spec", "containers", 0, "env", 0, "name"}, "JOB_COMPLETION_INDEX"},
	} {
		t.Run(name, func(t *testing.T) {
			requests := ct.Last(ct.New(t, test.manifests...))
			if got := test.path.Lookup(requests[len(requests)-1].Value()); got != test.want {
				t.Errorf("%s is %v, want %v", test.path, got, test.want)
			}
		})
	}
}

func TestOnlyAPolicyThatNamesAGuessedFieldIsInDoubt(t *testing.T) {
	request := ct.Last(ct.New(t, ct.Object("v1", "Service", "web", "spec: {type: NodePort, ports: [{port: 80}]}")))[0]
	if doubts := cluster.WordsOf("object.spec.type").Doubts(request); len(doubts) > 0 {
		t.Errorf("the type is in doubt: %q", doubts)
	}
	if doubts := cluster.WordsOf("p.nodePort < 31000").Doubts(request); len(doubts) != 1 {
		t.Errorf("a node port has the doubts %q", doubts)
	}
}

func TestQuote(t *testing.T) {
	secret := ct.New(t, ct.Object("v1", "Secret", "db", "data: {a: aHVudGVyMg==}, stringData: {b: hunter}")).Objects[0]
	if got := cluster.Quote("has hunter2,\n aHVudGVyMg== and aHVudGVy", nil, secret); got != "has ***, *** and ***" {
		t.Errorf("got %q", got)
	}
	if got := cluster.Quote(strings.Repeat("é", 2000)); len([]rune(got)) > 600 {
		t.Errorf("a long message keeps %d characters", len([]rune(got)))
	}
}
