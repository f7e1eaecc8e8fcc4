package helm

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Values override those of a chart, the weakest first.
type Values []Layer

// Layer is one place that values come from.
type Layer struct {
	worker.Layer
	// file is the real path of a values file.
	file string
	// locate, if set, finds the field that sets a value.
	locate func(field manifest.Path) (location manifest.Location, found bool)
}

// ReadValues returns the values of files that the user named, which may be pipes.
func ReadValues(tree *source.Tree, paths ...string) (Values, error) {
	var values Values
	for _, path := range paths {
		data, err := tree.ReadNamed(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the values file %s: %w", path, err)
		}
		values = append(values, FileLayer(tree, path, data))
	}
	return values, values.Check()
}

// FileLayer is the content of a values file.
func FileLayer(tree *source.Tree, path string, data []byte) Layer {
	name := tree.Name(path)
	return Layer{
		Layer:  worker.Layer{Syntax: worker.YAML, Text: string(data), Name: "the values file " + name},
		file:   tree.Real(path),
		locate: func(field manifest.Path) (manifest.Location, bool) { return locateIn(name, data, field) },
	}
}

// ObjectLayer is the map of values that stands at path in an object, such as a HelmRelease.
func ObjectLayer(object *manifest.Object, path manifest.Path) Layer {
	values := manifest.Map(object.Value, path...)
	text, _ := json.Marshal(values) // The value came from JSON.
	return Layer{
		Layer: worker.Layer{Syntax: worker.YAML, Text: string(text), Name: path.String()},
		locate: func(field manifest.Path) (manifest.Location, bool) {
			return object.Origin.Locate(path.Child(field...)), field.Lookup(values) != nil
		},
	}
}

// Assignments are KEY=VALUE pairs, as --set takes them.
func Assignments(pairs ...string) Values {
	values := make(Values, len(pairs))
	for i, pair := range pairs {
		values[i].Layer = worker.Layer{Syntax: worker.Set, Text: pair, Name: "--set, which takes KEY=VALUE"}
	}
	return values
}

// Check fails when a layer cannot be parsed.
func (v Values) Check() error {
	_, err := worker.Merge(v.layers())
	return err
}

// faults reports the layers that cannot be parsed, without the library's words, which may quote a value.
func (v Values) faults() (findings []manifest.Finding) {
	for _, layer := range v {
		if layer.locate == nil || (Values{layer}).Check() == nil {
			continue
		}
		location, _ := layer.locate(nil)
		finding := manifest.Finding{Rule: ruleValues, Message: layer.Name + " is not a map of values", Remedy: "Write the values as keys of one YAML map.", Location: location}
		for _, document := range parse.Documents(location.File, []byte(layer.Text)) {
			if _, err := document.Value(); err != nil && layer.file != "" {
				finding = document.SyntaxFinding()
			}
		}
		finding.Location.Excerpt = ""
		findings = append(findings, finding)
	}
	return findings
}

// Files lists the real paths of the values files.
func (v Values) Files() (paths []string) {
	for _, layer := range v {
		if layer.file != "" {
			paths = append(paths, layer.file)
		}
	}
	return paths
}

func (v Values) layers() []worker.Layer {
	layers := make([]worker.Layer, len(v))
	for i, layer := range v {
		layers[i] = layer.Layer
	}
	return layers
}

// locate finds the strongest layer that sets a value.
func (v Values) locate(field manifest.Path) (manifest.Location, bool) {
	for _, layer := range slices.Backward(v) {
		if layer.locate == nil {
			continue
		}
		if location, found := layer.locate(field); found {
			return location, true
		}
	}
	return manifest.Location{}, false
}
