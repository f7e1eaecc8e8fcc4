package kustomize

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var (
	patchWord = regexp.MustCompile(`(?i)(^|[^a-z])patch(es)?($|[^a-z])`)
	topKey    = regexp.MustCompile(`^(?:# ?)?([a-z]\w+):(?:\s|$)`)
)

// IsIdlePatch reports whether a file that lies in or below k's folder, and that no kustomization lists,
// is a patch that is switched off rather than a manifest.
func (k *Kustomization) IsIdlePatch(path string, data []byte, objects []*manifest.Object) bool {
	relative, _ := filepath.Rel(k.Folder, path)
	if patchWord.MatchString(relative) || bytes.Contains(data, []byte("$patch:")) || k.commentsOutPatch(filepath.ToSlash(relative)) {
		return true
	}
	if len(objects) == 0 {
		return false
	}
	if lacksSelector(objects[0]) && slices.ContainsFunc(k.closure(), func(included *Kustomization) bool { return included.partial }) {
		return true // What it would patch is in a base that cannot be read.
	}
	return slices.ContainsFunc(k.Sources(), func(source *manifest.Object) bool { return isFragmentOf(objects[0], source) })
}

func lacksSelector(object *manifest.Object) bool {
	return object.APIVersion == "apps/v1" && (manifest.Path{"spec", "selector"}).Lookup(object.Value) == nil
}

// commentsOutPatch looks for the file in a comment under one of the keys for patches.
func (k *Kustomization) commentsOutPatch(relative string) bool {
	underPatches := false
	for line := range strings.Lines(k.text) {
		if key := topKey.FindStringSubmatch(line); key != nil {
			underPatches = strings.HasPrefix(key[1], "patches")
		}
		if underPatches && strings.Contains(line, " "+relative) {
			return true
		}
	}
	return false
}

// isFragmentOf reports whether object names source but leaves out part of its spec.
func isFragmentOf(object, source *manifest.Object) bool {
	if object.Kind != source.Kind || object.Name != source.Name {
		return false
	}
	whole, _ := source.Value["spec"].(map[string]any)
	part, _ := object.Value["spec"].(map[string]any)
	for key := range whole {
		if part[key] == nil {
			return true
		}
	}
	return false
}

// AwaitNamespace marks as unknown what a kustomization's namespace would fill in, once it listed the objects.
func AwaitNamespace(objects []*manifest.Object) {
	for _, object := range objects {
		subjects, _ := object.Value["subjects"].([]any)
		for i := range subjects {
			if path := (manifest.Path{"subjects", i, "namespace"}); path.Lookup(object.Value) == nil {
				object.Unknown = append(object.Unknown, path)
			}
		}
	}
}
