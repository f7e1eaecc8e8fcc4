package baseline_test

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/crosscheck/crosscheck/runner/internal/baseline"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// findings reads a list such as "web a.yaml old, - b.yaml new": an object's name or "-" for none, a file and a message.
func findings(list string) (all []manifest.Finding) {
	for item := range strings.SplitSeq(list, ",") {
		words := strings.Fields(item)
		finding := manifest.Finding{Rule: "latest-tag", Location: manifest.Location{File: words[1]}, Message: words[2]}
		if words[0] != "-" {
			finding.Object = manifest.NewObject(map[string]any{"apiVersion": "v1", "kind": "Pod", "metadata": map[string]any{"name": words[0]}}, nil)
		}
		all = append(all, finding)
	}
	return all
}

func TestFresh(t *testing.T) {
	for name, test := range map[string]struct{ recorded, now, want string }{
		"a moved file":                      {"web a.yaml old", "web b.yaml old", ""},
		"a reworded message":                {"web a.yaml old", "web a.yaml new", ""},
		"another object":                    {"web a.yaml old", "api a.yaml old", "a.yaml old"},
		"a second finding at one field":     {"web a.yaml old", "web a.yaml new, web a.yaml old", "a.yaml new"},
		"a copy in another file":            {"web a.yaml old", "web b.yaml old, web a.yaml old", "b.yaml old"},
		"no object, and a moved file":       {"- a.yaml old", "- b.yaml old", ""},
		"no object, and another message":    {"- a.yaml old", "- a.yaml new", "a.yaml new"},
		"two entries for three of the same": {"web a.yaml old, web a.yaml old", "web a.yaml old, web a.yaml old, web a.yaml old", "a.yaml old"},
	} {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), baseline.DefaultFile)
			if err := baseline.Write(source.Disk(), file, findings(test.recorded)); err != nil {
				t.Fatal(err)
			}
			recorded, err := baseline.Read(source.Disk(), file)
			if err != nil {
				t.Fatal(err)
			}
			var fresh []string
			for _, finding := range recorded.Fresh(findings(test.now)) {
				fresh = append(fresh, finding.Location.File+" "+finding.Message)
			}
			if got := strings.Join(fresh, ", "); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestReadRefusesOtherFiles(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 2}`: "b.json is not a baseline of format version 1",
		`{}`:             "b.json is not a baseline of format version 1",
		`version: 1`:     "b.json is not a baseline: invalid character",
	} {
		_, err := baseline.Read(source.New(fstest.MapFS{"b.json": {Data: []byte(text)}}, "/"), "b.json")
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
