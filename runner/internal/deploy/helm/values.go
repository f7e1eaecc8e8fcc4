package helm

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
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
	// locate, if set, finds the field that sets a value. holder then tells layers with the same text apart.
	locate func(field manifest.Path) (location manifest.Location, found bool)
	holder string
	// object, if set, holds the values at path.
	object *manifest.Object
	path   manifest.Path
	// place, if set, moves a location in Text to the template that gave it.
	place func(manifest.Location) manifest.Location
	// generated says that a kustomization makes its ConfigMap from a file, so that no value has a line of its own.
	generated bool
	// inline says that it is a map in a HelmRelease or an Application.
	inline bool
	// Vague says that a string with "${" stands for a value that is not known.
	Vague bool
}

var vagueDoubt = manifest.Doubt{Why: "some of the release's values are not known"}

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

// FileLayer is the content of a values file. What SOPS has encrypted in it is not known.
func FileLayer(tree *source.Tree, path string, data []byte) Layer {
	name := tree.Name(path)
	layer := Layer{
		Layer: worker.Layer{Syntax: worker.YAML, Text: string(data), Name: "the values file " + name},
		file:  tree.Real(path), holder: name, locate: locatorOf(name, data),
	}
	if deploy.IsCiphertext(layer.Text) {
		return layer.WithUnknown(deploy.IsCiphertext)
	}
	return layer
}

// WithUnknown returns a layer of YAML with a stand-in for each string that picks wants.
func (l Layer) WithUnknown(picks func(string) bool) Layer {
	values, err := worker.Merge([]worker.Layer{l.Layer})
	if manifest.Text(values, "sops", "mac") != "" {
		delete(values, "sops")
	}
	if paths := manifest.PathsOf(values, picks); len(paths) > 0 {
		l.Text, l.Vague = asText(values, paths), true
	}
	l.Vague = l.Vague || err != nil && picks(l.Text)
	return l
}

// Rendered returns the layer of a values file that is a template, given its output.
func (l Layer) Rendered(output string) Layer {
	locate := locatorOf(l.holder, []byte(output))
	rendered := deploy.RenderedOrigin{Template: l.Text, Output: output}
	l.Text, l.locate = output, func(field manifest.Path) (manifest.Location, bool) {
		location, found := locate(field)
		return rendered.Place(location), found
	}
	l.place = rendered.Place
	return l
}

// Parse returns the layer's values, or what is wrong with it.
func (l Layer) Parse() (map[string]any, []manifest.Finding) {
	return parsedOnce(l.Layer)(), Values{l}.faults()
}

// asText spells values as YAML, with a stand-in for those at the unknown paths that have none.
func asText(values any, unknown []manifest.Path) string {
	for _, path := range unknown {
		if written, isText := path.Lookup(values).(string); isText && !deploy.HasVariable(written) {
			values = path.With(values, deploy.UnknownText)
		}
	}
	text, _ := json.Marshal(values) // The value came from JSON.
	return string(text)
}

func locatorOf(name string, data []byte) func(manifest.Path) (manifest.Location, bool) {
	documents := sync.OnceValue(func() []*parse.Document { return parse.Documents(name, data) })
	return func(field manifest.Path) (manifest.Location, bool) {
		if len(documents()) == 0 {
			return manifest.Location{File: name}, false
		}
		return documents()[0].Locate(field), documents()[0].Has(field)
	}
}

// ObjectLayer is the values that stand at path in an object, such as a HelmRelease: a map, or a string of YAML.
func ObjectLayer(object *manifest.Object, path manifest.Path) Layer {
	layer := Layer{Layer: worker.Layer{Syntax: worker.YAML, Name: path.String()}, holder: holderOf(object), object: object, path: path}
	var unknown []manifest.Path
	for _, field := range object.Unknown {
		if field.Within(path) {
			unknown, layer.Vague = append(unknown, field[len(path):]), true
		}
	}
	if text, isText := path.Lookup(object.Value).(string); isText {
		inner, values := locatorOf("", []byte(text)), parsedOnce(worker.Layer{Text: text})
		layer.generated = object.Kind == "ConfigMap" && object.Origin.Locate(path) == object.Origin.Locate(manifest.Path{"kind"})
		layer.Text, layer.locate = text, func(field manifest.Path) (manifest.Location, bool) {
			location, found := inner(field)
			template, isRendered := object.Origin.(origin)
			if !isRendered {
				return manifest.InText(object.Origin, path, text, location), found
			}
			location = template.trace.toTemplate(manifest.InText(template.rendered, path, text, location))
			if found && len(field) > 0 {
				location.SetAt = template.setters().find(values(), object.Name, field, "")
			}
			return location, found
		}
		return layer
	}
	values := manifest.Map(object.Value, path...)
	layer.inline = object.Kind == "HelmRelease" || object.Kind == "Application"
	layer.Text, layer.locate = asText(values, unknown), func(field manifest.Path) (manifest.Location, bool) {
		return object.Origin.Locate(path.Child(field...)), field.Lookup(values) != nil
	}
	return layer
}

func parsedOnce(layer worker.Layer) func() map[string]any {
	return sync.OnceValue(func() map[string]any {
		values, _ := worker.Merge([]worker.Layer{layer}) // Rendering reports a fault.
		return values
	})
}

func holderOf(object *manifest.Object) string {
	return object.String() + " " + object.Origin.Locate(nil).String()
}

// TextLayer is values that cannot be traced to a place. name says what it is.
func TextLayer(syntax worker.Syntax, text, name string) Layer {
	return Layer{Layer: worker.Layer{Syntax: syntax, Text: text, Name: name}}
}

// Parameter is one assignment, which stands at path in an object.
func Parameter(syntax worker.Syntax, name, value string, object *manifest.Object, path manifest.Path) Layer {
	layer := TextLayer(syntax, name+"="+value, "the parameter "+name)
	layer.holder, layer.Vague = holderOf(object), strings.Contains(value, deploy.UnknownText)
	values := parsedOnce(layer.Layer)
	layer.locate = func(field manifest.Path) (manifest.Location, bool) {
		return object.Origin.Locate(path), field.Lookup(values()) != nil
	}
	return layer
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
		if (Values{layer}).Check() == nil {
			continue
		}
		var location manifest.Location
		if layer.locate != nil {
			location, _ = layer.locate(nil)
		}
		finding := manifest.Finding{Rule: ruleValues, Message: layer.Name + " is not a map of values", Remedy: "Write the values as keys of one YAML map.", Location: location}
		if layer.Syntax != worker.YAML {
			finding.Message, finding.Remedy = "Helm cannot parse "+layer.Name, "Write it as --set takes it."
		}
		for _, document := range parse.Documents(location.File, []byte(layer.Text)) {
			if _, err := document.Value(); err != nil && layer.file != "" {
				finding = document.SyntaxFinding()
			}
		}
		if finding.Location.Excerpt = ""; layer.place != nil {
			finding.Location = layer.place(finding.Location)
		}
		if layer.Vague {
			finding = finding.Doubted(vagueDoubt)
		}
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

func (v Values) isVague() bool {
	return slices.ContainsFunc(v, func(layer Layer) bool { return layer.Vague })
}

func (v Values) key() string {
	var key strings.Builder
	for _, layer := range v {
		fmt.Fprintf(&key, "%d %q %q %t ", layer.Syntax, layer.Text, layer.holder, layer.Vague)
	}
	return key.String()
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
	layer, location := v.setterOf(field)
	return location, layer != nil
}

// setterOf returns the strongest layer that sets a field, or nil.
func (v Values) setterOf(field manifest.Path) (*Layer, manifest.Location) {
	for i, layer := range slices.Backward(v) {
		if layer.locate == nil {
			continue
		}
		if location, found := layer.locate(field); found {
			return &v[i], location
		}
	}
	return nil, manifest.Location{}
}
