// Package clustertest makes small clusters for the tests of admission.
package clustertest

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Object returns a manifest of one line. The metadata starts with the name, and more holds the fields after it.
func Object(apiVersion, kind, metadata, more string) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s}, %s}", apiVersion, kind, metadata, more)
}

// Workload returns one of apps/v1, or a Job, with more fields for its spec, its pod and its one container.
func Workload(kind, name, spec, pod, container string) string {
	apiVersion, selector := "apps/v1", "selector: {matchLabels: {app: web}}"
	if kind == "Job" {
		apiVersion, selector = "batch/v1", "backoffLimit: 1"
	}
	return Object(apiVersion, kind, name, fmt.Sprintf("spec: {%s, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1', %s}], %s}}, %s}", selector, container, pod, spec))
}

// Deployment returns a plain one with the name web.
func Deployment(replicas int) string {
	return Workload("Deployment", "web", fmt.Sprint("replicas: ", replicas), "", "")
}

// New returns a cluster of the manifests. The default namespace is shop.
func New(t *testing.T, manifests ...string) *cluster.Cluster {
	t.Helper()
	set := &manifest.Set{}
	for _, text := range manifests {
		var value map[string]any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		object := manifest.NewObject(value, nil)
		if object.Decoded = value; object.Namespace == "" && !kube.IsClusterScoped(object.GroupKind()) && !strings.HasSuffix(object.Group(), "gatekeeper.sh") {
			object.Namespace = "shop"
		}
		set.Objects = append(set.Objects, object)
	}
	workloads, err := catalog.BuiltInWorkloads()
	if err != nil {
		t.Fatal(err)
	}
	return cluster.New(set, catalog.Settings{KubernetesMinor: builtin.LatestMinor, Workloads: workloads})
}

// Last returns the requests that come of the cluster's last object.
func Last(c *cluster.Cluster) []*cluster.Request {
	return c.Requests(c.Objects[len(c.Objects)-1])
}

// Expect fails the test unless each refusal holds the text at its position.
// A refusal is spelt "rule at path: message", and then "(warning)" or each doubt after a question mark, or else a full stop.
func Expect(t *testing.T, refusals []cluster.Refusal, want ...string) {
	t.Helper()
	var got []string
	for _, refusal := range refusals {
		text := fmt.Sprintf("%s at %s: %s", refusal.Rule, refusal.Path, refusal.Message)
		for _, doubt := range refusal.Doubts {
			text += "? " + doubt.Why
		}
		if refusal.Severity == manifest.Warning {
			text += " (warning)"
		} else if len(refusal.Doubts) == 0 {
			text += "."
		}
		got = append(got, text)
	}
	expectEach(t, got, want)
}

// ExpectGaps fails the test unless each gap holds the text at its position.
func ExpectGaps(t *testing.T, gaps []manifest.Gap, want ...string) {
	t.Helper()
	var got []string
	for _, gap := range gaps {
		got = append(got, gap.What)
	}
	expectEach(t, got, want)
}

func expectEach(t *testing.T, got, want []string) {
	t.Helper()
	same := len(got) == len(want)
	for i := 0; same && i < len(got); i++ {
		same = strings.Contains(got[i], want[i])
	}
	if !same {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
