package kustomize

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// decode reads the file into spec, and reports whether there is anything to build.
func (k *Kustomization) decode() bool {
	name := k.reader.Tree.Name(k.file)
	data, err := k.reader.Tree.Read(k.file)
	if err != nil {
		k.problems.Fail(source.Unreadable(name, err))
		return false
	}
	k.text = parse.Text(data)
	var value any
	if documents := parse.Documents(name, data); len(documents) > 0 {
		k.origin = documents[0]
		if value, err = documents[0].Value(); err != nil {
			k.problems.Fail(documents[0].SyntaxFinding())
			return false
		}
	}
	if err := k.spec.Unmarshal(data); err != nil {
		message, remedy := deploy.OneLine(strings.Replace(err.Error(), "json: ", "", 1)), ""
		if strings.Contains(message, "string into Go struct field Kustomization.patches of type types.Patch") {
			message, remedy = "`patches` lists a bare file name, which kustomize 5 no longer reads", "Write each entry as `- path: FILE`."
		}
		k.report(offendingField(value, err), message, remedy)
		// The rest still tells which files are patches and which folders are bases.
		k.spec = lenientSpec(value)
	}
	return true
}

// lenientSpec keeps the fields that have the right name and type.
func lenientSpec(value any) (spec types.Kustomization) {
	deploy.Decode(value, &spec)
	for _, patch := range manifest.List(value, "patches") {
		if file, isBare := patch.(string); isBare {
			spec.Patches = append(spec.Patches, types.Patch{Path: file})
		}
	}
	return spec
}

var namedField = regexp.MustCompile(`unknown field "([^"]+)"|struct field \w*\.(\w+)`)

// offendingField finds the key that a decoding error names.
func offendingField(value any, err error) manifest.Path {
	match := namedField.FindStringSubmatch(err.Error())
	if match == nil {
		return nil
	}
	return findKey(value, match[1]+match[2])
}

func findKey(value any, key string) manifest.Path {
	switch value := value.(type) {
	case map[string]any:
		if _, found := value[key]; found {
			return manifest.Path{key}
		}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if path := findKey(value[name], key); path != nil {
				return manifest.Path{name}.Child(path...)
			}
		}
	case []any:
		for i, item := range value {
			if path := findKey(item, key); path != nil {
				return manifest.Path{i}.Child(path...)
			}
		}
	}
	return nil
}
