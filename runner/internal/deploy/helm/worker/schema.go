package worker

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"helm.sh/helm/v4/pkg/chart/common"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"k8s.io/utils/lru"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Breach is a value that a chart's schema refuses, or else a part of the schema that could not be applied.
type Breach struct {
	Message string
	// File is the schema, if it is the schema that is at fault. Otherwise it is the values.yaml of the schema's chart.
	File string
	// Prefix leads from the release's values to the chart's, and Field from there to the value.
	Prefix, Field []any
	Unapplied     bool
}

const schemaFile = "values.schema.json"

// checkValues applies the schemas of a chart and its sub-charts, and reports whether the values pass.
// prefix leads from the release's values to the chart's.
func (j *job) checkValues(c *chart.Chart, values map[string]any, prefix manifest.Path) bool {
	valid := true
	if schema := j.compileSchema(c); schema != nil {
		j.schemas[c] = schema
		if failure, ok := errors.AsType[*jsonschema.ValidationError](schema.Validate(values)); ok {
			for _, cause := range causes(failure) {
				if breach := j.breach(c, cause, values, prefix); !j.excuses(cause, manifest.Path(breach.Field).Lookup(values)) {
					valid, j.response.Breaches = false, append(j.response.Breaches, breach)
				}
			}
		}
	}
	for _, sub := range c.Dependencies() {
		if subValues, ok := values[sub.Name()].(map[string]any); ok {
			valid = j.checkValues(sub, subValues, prefix.Child(sub.Name())) && valid
		}
	}
	return valid
}

// excuses reports whether the real values may well meet the schema where value does not.
func (j *job) excuses(cause *jsonschema.ValidationError, value any) bool {
	switch cause.ErrorKind.(type) {
	case *kind.Required:
		return len(j.response.Lacking) > 0 // The dependency may have given it.
	case *kind.AdditionalProperties:
		return false
	}
	return j.Vague && len(manifest.PathsOf(value, func(text string) bool { return strings.Contains(text, "${") })) > 0
}

// fileOf returns the name in reports of a file at the top of a chart.
func (j *job) fileOf(c *chart.Chart, name string) string {
	return path.Join(path.Dir(j.names[c.Raw[slices.IndexFunc(c.Raw, func(file *common.File) bool { return file.Name == "Chart.yaml" })]]), name)
}

// compileSchema returns as much of the chart's schema as can be applied offline, and warns of the rest.
func (j *job) compileSchema(c *chart.Chart) *jsonschema.Schema {
	if c.Schema == nil {
		return nil
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%s %s", c.Schema, j.Schemas))
	found, isKnown := compiled.Get(key)
	if !isKnown {
		found = j.compileWhatCanBe(c.Schema)
		compiled.Add(key, found)
	}
	result := found.(compiledSchema)
	if result.warning != "" {
		j.response.Breaches = append(j.response.Breaches, Breach{Message: result.warning, File: j.fileOf(c, schemaFile), Unapplied: true})
	}
	return result.schema
}

// compiled holds the latest schemas by their content, for as long as the run's child lives. Many releases share a chart, and compiling takes longer than rendering.
var compiled = lru.New(16)

type compiledSchema struct {
	schema  *jsonschema.Schema
	warning string
}

func (j *job) compileWhatCanBe(text []byte) compiledSchema {
	var schema *jsonschema.Schema
	var warning string
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err == nil {
		schema, err = j.compile(document)
	}
	if unfetched, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		dropOutsideReferences(document)
		if schema, err = j.compile(document); err == nil {
			warning = "part of the values schema was not applied: it refers to " + unfetched.URL + ", which has not been fetched"
		}
	}
	if err != nil {
		warning = "the values schema was not applied: " + err.Error()
	}
	return compiledSchema{schema, warning}
}

func (j *job) compile(document any) (*jsonschema.Schema, error) {
	const address = "file:///" + schemaFile
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(fetchedSchemas(j.Schemas))
	if err := compiler.AddResource(address, document); err != nil {
		return nil, err
	}
	return compiler.Compile(address)
}

// fetchedSchemas gives the compiler the documents that are at hand, and no way to the network or the disk.
type fetchedSchemas map[string][]byte

func (f fetchedSchemas) Load(url string) (any, error) {
	if f[url] == nil {
		return nil, fs.ErrNotExist
	}
	return jsonschema.UnmarshalJSON(bytes.NewReader(f[url]))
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

// breach never shows the value, which may be bound for a Secret.
func (j *job) breach(c *chart.Chart, cause *jsonschema.ValidationError, values map[string]any, prefix manifest.Path) Breach {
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
	return Breach{Message: "values don't meet the schema of chart " + c.Name() + ": " + problem, File: j.fileOf(c, "values.yaml"), Prefix: prefix, Field: field}
}
