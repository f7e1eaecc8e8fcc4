package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/infer/layout"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// objects makes a ConfigMap of each word, or a Namespace of the word "ns".
func objects(words string) (made []*manifest.Object) {
	for name := range strings.FieldsSeq(words) {
		kind := "ConfigMap"
		if name == "ns" {
			kind = "Namespace"
		}
		made = append(made, manifest.NewObject(map[string]any{"apiVersion": "v1", "kind": kind, "metadata": map[string]any{"name": name}}, nil))
	}
	return made
}

func names(objects []*manifest.Object) (all []string) {
	for _, object := range objects {
		all = append(all, object.Name)
	}
	return all
}

// folders reads "name: words; name: words".
func folders(text string) (all []*layout.Folder) {
	for folder := range strings.SplitSeq(text, "; ") {
		name, words, _ := strings.Cut(folder, ":")
		all = append(all, &layout.Folder{Name: name, Objects: objects(words)})
	}
	return all
}

func TestLoose(t *testing.T) {
	// Each cut is spelt as its name, its folders, and the objects that it may only look up.
	for tree, want := range map[string][]string{
		"k8s/web: a; k8s/db: b":                            {"k8s [k8s/db k8s/web] []"},
		"web: ns a; db: ns b":                              {". [db web] []"},
		"common: c; dev: a; prod: a":                       {"dev [common dev] []", "prod [common prod] []"},
		"dev/web: a; dev/db: b; prod/web: a":               {"dev [dev/db dev/web] []", "prod [prod/web] []"},
		"cart/dev: a; cart/prod: a; db/dev: b; db/prod: b": {"**/dev [cart/dev db/dev] []", "**/prod [cart/prod db/prod] []"},
		"app: a b c d e; example: a":                       {"app [app] []", "example [example] [a b c d e]"},
	} {
		var got []string
		for _, cut := range layout.Loose(folders(tree)) {
			var held []string
			for _, folder := range cut.Folders {
				held = append(held, folder.Name)
			}
			got = append(got, fmt.Sprint(cut.Name, " ", held, names(cut.Context)))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", tree, diff)
		}
	}
}

func TestFitTogether(t *testing.T) {
	for tree, want := range map[string]bool{
		"web: a; db: b": true, "web: a; db: a": false, "web: ns; db: ns": true,
		"dev/web: a; dev/db: b": true, "dev/web: a; prod/db: b": false, "Prod/web: a; prod/db: b": true,
	} {
		var named []string
		var contents [][]*manifest.Object
		for _, folder := range folders(tree) {
			named, contents = append(named, folder.Name), append(contents, folder.Objects)
		}
		if got := layout.FitTogether(named, contents); got != want {
			t.Errorf("%s: got %t", tree, got)
		}
	}
}

func TestJoinPutsWhatAnotherPartRepeatsInAFurtherSet(t *testing.T) {
	var got []string
	for _, set := range layout.Join(&manifest.Set{Name: "all"}, [][]*manifest.Object{objects("a b b"), objects("a c")}) {
		got = append(got, fmt.Sprint(set.Name, " ", names(set.Objects), names(set.Context)))
	}
	if diff := cmp.Diff([]string{"all [a b b c] []", "all (definition 2) [a] [b c]"}, got); diff != "" {
		t.Error(diff)
	}
}
