package config

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/crosscheck/crosscheck"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/suggest"
)

const schemaURL = "urn:crosscheck:config"

var errEmptyIgnore = errors.New("an ignore needs a reason, and rules, paths, kinds, namespaces or names")

// validate holds the file to the JSON Schema that editors use, so that the two cannot disagree.
func (f *file) validate() error {
	compiler := jsonschema.NewCompiler()
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(crosscheck.ConfigSchema))
	if err = errors.Join(err, compiler.AddResource(schemaURL, document)); err != nil {
		return err
	}
	schema, err := compiler.Compile(schemaURL)
	if err != nil {
		return err
	}
	failure, failed := errors.AsType[*jsonschema.ValidationError](schema.Validate(f.fields))
	if !failed {
		return nil
	}
	problems := f.explain(failure, compiler)
	slices.SortFunc(problems, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return errors.Join(problems...)
}

func (f *file) explain(failure *jsonschema.ValidationError, compiler *jsonschema.Compiler) []error {
	var problems []error
	path := f.pathOf(failure.InstanceLocation)
	switch cause := failure.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		var known []string
		if schema, err := compiler.Compile(failure.SchemaURL); err == nil {
			known = slices.Sorted(maps.Keys(schema.Properties))
		}
		for _, key := range cause.Properties {
			hint := suggest.DidYouMean(key, known)
			if hint == "" {
				hint = "; the keys here are " + strings.Join(known, ", ")
			}
			problems = append(problems, f.at(fmt.Errorf("unknown key `%s`%s", key, hint), path.Child(key)...))
		}
	case *kind.MinProperties:
		problems = append(problems, f.at(errEmptyIgnore, path...))
	default:
		for _, deeper := range failure.Causes {
			problems = append(problems, f.explain(deeper, compiler)...)
		}
		if len(problems) == 0 {
			text := cause.LocalizedString(message.NewPrinter(language.English))
			if text == "got number, want string" {
				text += "; quote it"
			}
			problems = append(problems, f.at(fmt.Errorf("`%s`: %s", path, text), path...))
		}
	}
	return problems
}

// pathOf turns the steps of a JSON pointer, which are all text, into keys and indexes.
func (f *file) pathOf(steps []string) manifest.Path {
	var path manifest.Path
	for _, step := range steps {
		index, err := strconv.Atoi(step)
		if _, inList := path.Lookup(f.fields).([]any); inList && err == nil {
			path = append(path, index)
		} else {
			path = append(path, step)
		}
	}
	return path
}
