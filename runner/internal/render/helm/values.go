package helm

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/strvals"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/render"
)

// Values override those of a chart. The zero value overrides nothing.
type Values struct {
	merged map[string]any

	// layers find a field in each of the places that values came from, the weakest first.
	layers []func(manifest.Path) (location manifest.Location, found bool)
}

// ValuesFile is the content of a file of values. It is read once, since it may be a pipe.
type ValuesFile struct {
	name string
	data []byte
}

// ReadValuesFiles reads the files at paths.
func ReadValuesFiles(paths []string) ([]ValuesFile, error) {
	files := make([]ValuesFile, len(paths))
	for i, path := range paths {
		data, err := find.ReadNamed(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the values file %s: %w", path, find.Cause(err))
		}
		files[i] = ValuesFile{name: find.Name(path), data: data}
	}
	return files, nil
}

// ValuesIn returns the values that stand at path in an object, such as a HelmRelease.
func ValuesIn(object *manifest.Object, path manifest.Path) Values {
	values, _ := path.Lookup(object.Value).(map[string]any)
	locate := func(field manifest.Path) (manifest.Location, bool) {
		return object.Origin.Locate(path.Child(field...)), field.Lookup(values) != nil
	}
	return Values{merged: values, layers: []func(manifest.Path) (manifest.Location, bool){locate}}
}

// Under overrides the values with others.
func (v Values) Under(others Values) Values {
	return Values{merged: loader.MergeMaps(v.merged, others.merged), layers: slices.Concat(v.layers, others.layers)}
}

// With overrides the values with files, and then with assignments, as --values and --set do.
func (v Values) With(files []ValuesFile, assignments []string) (Values, error) {
	v.merged = loader.MergeMaps(runtime.DeepCopyJSON(v.merged), nil)
	for _, file := range files {
		values, err := loader.LoadValues(bytes.NewReader(file.data))
		if err != nil {
			return v, fmt.Errorf("cannot parse the values file %s: %w", file.name, err)
		}
		v.merged = loader.MergeMaps(v.merged, values)
		v.layers = append(slices.Clip(v.layers), func(field manifest.Path) (manifest.Location, bool) { return locateIn(file.name, file.data, field) })
	}
	for _, assignment := range assignments {
		if err := strvals.ParseInto(assignment, v.merged); err != nil {
			return v, fmt.Errorf("cannot parse --set, which takes KEY=VALUE: %w", err)
		}
	}
	return v, nil
}

const schemaFile = "values.schema.json"

// checkValues applies the schemas of a chart and its sub-charts, and reports whether the values pass.
// prefix leads from the release's values to the chart's. When they are partial, absent ones are not held against them.
func (j *job) checkValues(c *chart.Chart, values map[string]any, prefix manifest.Path, partial bool) bool {
	valid := true
	if schema := j.compileSchema(c); schema != nil {
		if failure, ok := errors.AsType[*jsonschema.ValidationError](schema.Validate(values)); ok {
			valid = false
			for _, cause := range causes(failure) {
				if _, isAbsence := cause.ErrorKind.(*kind.Required); !isAbsence || !partial {
					j.output.Fail(j.violation(c, cause, values, prefix))
				}
			}
		}
	}
	for _, sub := range c.Dependencies() {
		if subValues, ok := values[sub.Name()].(map[string]any); ok {
			valid = j.checkValues(sub, subValues, prefix.Child(sub.Name()), partial) && valid
		}
	}
	return valid
}

// compileSchema returns as much of the chart's schema as can be applied offline, and warns of the rest.
func (j *job) compileSchema(c *chart.Chart) *jsonschema.Schema {
	if c.Schema == nil {
		return nil
	}
	warn := func(text string) {
		j.output.Findings = append(j.output.Findings, manifest.Finding{
			Rule: ruleValues, Severity: manifest.Warning, Message: render.OneLine(text),
			Remedy:   "Make the schema valid and self-contained, or run `helm lint` as well.",
			Location: manifest.Location{File: j.sources[rawFile(c, schemaFile)]},
		})
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(c.Schema))
	var schema *jsonschema.Schema
	if err == nil {
		schema, err = compile(document)
	}
	if unfetched, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		dropOutsideReferences(document)
		if schema, err = compile(document); err == nil {
			warn("part of the values schema was not applied: it refers to " + unfetched.URL + ", which is never fetched")
		}
	}
	if err != nil {
		warn("the values schema was not applied: " + err.Error())
	}
	return schema
}

func compile(document any) (*jsonschema.Schema, error) {
	const address = "file:///" + schemaFile
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	if err := compiler.AddResource(address, document); err != nil {
		return nil, err
	}
	return compiler.Compile(address)
}

// dropOutsideReferences leaves a schema that accepts at least what the whole one does. It reports whether it dropped any.
func dropOutsideReferences(schema any) (dropped bool) {
	switch schema := schema.(type) {
	case []any:
		for _, item := range schema {
			dropped = dropOutsideReferences(item) || dropped
		}
	case map[string]any:
		for key, value := range schema {
			reference, isText := value.(string)
			outside := key == "$ref" && isText && !strings.HasPrefix(reference, "#")
			weakened := dropOutsideReferences(value)
			// Under these keywords, a part that accepts more makes the whole accept less.
			if outside || weakened && (key == "oneOf" || key == "not" || key == "if") {
				delete(schema, key)
			}
			dropped = dropped || outside || weakened
		}
	}
	return dropped
}

// causes returns one error for each mistake, in a stable order.
func causes(failure *jsonschema.ValidationError) []*jsonschema.ValidationError {
	switch failure.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		var all []*jsonschema.ValidationError
		for _, cause := range failure.Causes {
			all = append(all, causes(cause)...)
		}
		slices.SortStableFunc(all, func(a, b *jsonschema.ValidationError) int {
			return slices.Compare(a.InstanceLocation, b.InstanceLocation)
		})
		return all
	}
	return []*jsonschema.ValidationError{failure}
}

// violation never shows the value, which may be bound for a Secret.
func (j *job) violation(c *chart.Chart, cause *jsonschema.ValidationError, values map[string]any, prefix manifest.Path) manifest.Finding {
	var field manifest.Path
	for _, step := range cause.InstanceLocation {
		_, inList := field.Lookup(values).([]any)
		if index, err := strconv.Atoi(step); inList && err == nil {
			field = append(field, index)
		} else {
			field = append(field, step)
		}
	}
	subject, problem := prefix.Child(field...).String(), ""
	switch cause := cause.ErrorKind.(type) {
	case *kind.Pattern:
		problem = "does not match the pattern " + cause.Want
	case *kind.Format:
		problem = "is not a valid " + cause.Want
	case *kind.AdditionalProperties:
		slices.Sort(cause.Properties)
		field = append(field, cause.Properties[0])
	}
	if problem == "" {
		problem = cause.ErrorKind.LocalizedString(message.NewPrinter(language.English))
	}
	if subject != "" {
		problem = "`" + subject + "`: " + problem
	}
	location := j.locateValue(c, prefix, field)
	location.Excerpt = ""
	return manifest.Finding{Rule: ruleValues, Message: "values don't meet the schema of chart " + c.Name() + ": " + render.OneLine(problem), Location: location}
}

// locateValue finds the strongest place that sets a value of the chart c.
func (j *job) locateValue(c *chart.Chart, prefix, field manifest.Path) manifest.Location {
	for _, locate := range slices.Backward(j.values.layers) {
		if location, found := locate(prefix.Child(field...)); found {
			return location
		}
	}
	if location, found := j.sources.locate(j.chart, "values.yaml", prefix.Child(field...)); found {
		return location
	}
	location, _ := j.sources.locate(c, "values.yaml", field)
	return location
}
