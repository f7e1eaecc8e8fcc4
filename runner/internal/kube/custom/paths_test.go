package custom

import (
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func TestResolve(t *testing.T) {
	value := map[string]any{"spec": map[string]any{
		"items":  []any{map[string]any{"name": "a"}},
		"labels": map[string]any{"app.example.com/name": map[string]any{"x": 1}, "0": 1},
	}}
	for name, want := range map[string]manifest.Path{
		"<nil>":                               {},
		"spec.items[0].name":                  {"spec", "items", 0, "name"},
		"spec.absent.deeper":                  {"spec", "absent", "deeper"},
		"spec.labels.app.example.com/name.x":  {"spec", "labels", "app.example.com/name", "x"},
		"spec.labels[app.example.com/name].x": {"spec", "labels", "app.example.com/name", "x"},
		"spec.labels[0]":                      {"spec", "labels", "0"},
	} {
		if got := resolve(name, value); !slices.Equal(got, want) {
			t.Errorf("%s: got %#v, want %#v", name, got, want)
		}
	}
}

func TestPathSet(t *testing.T) {
	var set pathSet
	if set.covers(nil) || set.reaches(nil) {
		t.Error("the empty set has a member")
	}
	set.add(manifest.Path{"spec", "ports", 0})
	for _, test := range []struct {
		path            manifest.Path
		covers, reaches bool
	}{
		{manifest.Path{"spec"}, false, true},
		{manifest.Path{"spec", "ports", 0}, true, true},
		{manifest.Path{"spec", "ports", 0, "name"}, true, false},
		{manifest.Path{"spec", "ports", 1}, false, false},
	} {
		if covers, reaches := set.covers(test.path), set.reaches(test.path); covers != test.covers || reaches != test.reaches {
			t.Errorf("%s: covers is %v and reaches %v", test.path, covers, reaches)
		}
	}
}
