package defaults_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	k8sjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/schema"
	"github.com/crosscheck/crosscheck/runner/internal/kube/defaults"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

const testdata = "../../../../testdata"

var stored = flag.String("stored", filepath.Join(testdata, "stored", "*.jsonl"), "`pattern` of files that the oracle saved with -stored")

// generated are the fields that the server fills in anew for each create, or for each cluster.
var generated = map[string]string{
	"":                          "status metadata.creationTimestamp metadata.uid metadata.generation metadata.managedFields metadata.resourceVersion",
	"Service":                   "spec.clusterIP spec.clusterIPs spec.ipFamilies spec.healthCheckNodePort spec.ports.*.nodePort",
	"CertificateSigningRequest": "spec.username spec.uid spec.groups spec.extra",
	"DeviceTaintRule":           "spec.taint.timeAdded",
	"ResourceSlice":             "spec.devices.*.taints.*.timeAdded",
	"Job":                       "spec.selector",
}

func TestAgreesWithRecordedServers(t *testing.T) {
	files, err := filepath.Glob(*stored)
	if err != nil || len(files) == 0 {
		t.Fatalf("no recorded objects: %v", err)
	}
	definitions, err := verdicts.ReadCRDs(filepath.Join(testdata, "verdicts"))
	if err != nil {
		t.Fatal(err)
	}
	var crds []*manifest.Object
	for _, crd := range definitions {
		crds = append(crds, manifest.NewObject(plain(t, crd), nil))
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) { compare(t, file, crds) })
	}
}

func compare(t *testing.T, file string, crds []*manifest.Object) {
	cases, err := verdicts.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	set, answers := &manifest.Set{}, []verdicts.Case{}
	for _, each := range cases {
		if each.Stored != nil {
			object := manifest.NewObject(plain(t, each.Object), nil)
			object.Namespace = cmp.Or(object.Namespace, "default")
			set.Objects, answers = append(set.Objects, object), append(answers, each)
		}
	}
	minor, _ := strconv.Atoi(strings.TrimPrefix(answers[0].Version, "1."))
	decoded, err := schema.Run(t.Context(), []*manifest.Set{set}, schema.Options{KubernetesMinor: minor, CRDs: crds})
	if err != nil {
		t.Fatal(err)
	}
	for i, object := range decoded.Sets[0].Objects {
		want, got := plain(t, answers[i].Stored), plain(t, defaults.Of(object, minor))
		fields := generated[""] + " " + generated[object.Kind]
		if object.Name == "" {
			fields += " metadata.name"
		}
		for _, value := range []map[string]any{want, got} {
			for field := range strings.FieldsSeq(fields) {
				remove(value, strings.Split(field, "."))
			}
			tidy(value)
		}
		if diff := gocmp.Diff(want, got); diff != "" {
			t.Errorf("%s %s (%s): (-server +ours)\n%s", answers[i].ID, object.Ref, answers[i].Change, diff)
		}
	}
	t.Logf("compared %d objects", len(answers))
}

// plain copies a value, with numbers as the parser gives them.
func plain(t *testing.T, value map[string]any) (copied map[string]any) {
	t.Helper()
	text, err := json.Marshal(value)
	if err == nil {
		err = k8sjson.Unmarshal(text, &copied)
	}
	if err != nil {
		t.Fatal(err)
	}
	return copied
}

func remove(value any, steps []string) {
	switch {
	case steps[0] == "*":
		for _, item := range manifest.List(value) {
			remove(item, steps[1:])
		}
	case len(steps) == 1:
		delete(manifest.Map(value), steps[0])
	default:
		remove(manifest.Map(value)[steps[0]], steps[1:])
	}
}

// tidy removes nulls, which versions write differently, and the labels that a Job is given.
func tidy(value any) {
	members := manifest.Map(value)
	for key, member := range members {
		tidy(member)
		if member == nil || strings.HasSuffix(key, "controller-uid") || strings.HasSuffix(key, "job-name") || key == "labels" && len(manifest.Map(member)) == 0 {
			delete(members, key)
		}
	}
	for _, item := range manifest.List(value) {
		tidy(item)
	}
}
