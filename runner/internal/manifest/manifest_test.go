package manifest_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func pod() map[string]any {
	return map[string]any{
		"apiVersion": "v1", "kind": "Pod", "metadata": map[string]any{"name": "web"},
		"spec": map[string]any{"containers": []any{map[string]any{"name": "app", "args": []any{"a", "b"}}}},
	}
}

func TestAChangedObjectIsACopy(t *testing.T) {
	first := manifest.NewObject(pod(), nil)
	second := first.With(manifest.Path{"metadata", "name"}, "shop").With(manifest.Path{"spec", "containers", 0, "args"}, nil).WithUnknown(manifest.Path{"spec"}).Doubted("why")
	if diff := cmp.Diff(manifest.NewObject(pod(), nil), first); diff != "" {
		t.Error(diff)
	}
	if second.Name != "shop" || manifest.List(second.Value, "spec", "containers", 0, "args") != nil || len(second.Unknown) != 1 || len(second.Doubts) != 1 {
		t.Errorf("got %+v", second)
	}
}

func TestKeySpellsItemsByName(t *testing.T) {
	finding := manifest.Finding{Rule: "r", Object: manifest.NewObject(pod(), nil), Path: manifest.Path{"spec", "containers", 0, "args", 1}}
	if got, want := finding.Key(), (manifest.Key{Rule: "r", Kind: "Pod", Name: "web", Field: "spec.containers[name=app].args[*]"}); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestTextGivesTheFirstDoubt(t *testing.T) {
	for message, want := range map[string]string{"it is wrong": "it is wrong; one", "did you mean a?": "did you mean a? (one)"} {
		finding := manifest.Finding{Message: message}.Doubted(manifest.Doubt{Why: "one"}, manifest.Doubt{Why: "two"})
		if finding.Text() != want || finding.Message != message {
			t.Errorf("got %q", finding.Text())
		}
	}
}
