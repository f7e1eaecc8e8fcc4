package schema

import (
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// asStructural undoes, in place, what the converters from CRDs to JSON Schema do.
func asStructural(schema map[string]any) {
	if schema == nil {
		return
	}
	delete(schema, "$schema")
	if schema["additionalProperties"] == false {
		delete(schema, "additionalProperties")
	}
	types := manifest.Texts(schema["type"])
	for _, keyword := range []string{"oneOf", "anyOf"} {
		branches := manifest.List(schema[keyword])
		if len(branches) > 0 && !slices.ContainsFunc(branches, func(branch any) bool { return manifest.Map(branch)["type"] == nil }) {
			for _, branch := range branches {
				types = append(types, manifest.Text(branch, "type"))
			}
			delete(schema, keyword)
		}
	}
	if slices.Contains(types, "null") {
		schema["nullable"], types = true, slices.DeleteFunc(types, func(name string) bool { return name == "null" })
	}
	slices.Sort(types)
	switch types = slices.Compact(types); {
	case slices.Equal(types, []string{"integer", "string"}) || schema["x-kubernetes-int-or-string"] == true:
		schema["x-kubernetes-int-or-string"] = true
		delete(schema, "type")
	case len(types) == 1:
		schema["type"] = types[0]
	case manifest.Text(schema, "type") == "":
		schema["x-kubernetes-preserve-unknown-fields"] = true
		delete(schema, "type")
	}
	// To JSON Schema, an object that lists no fields takes any.
	if schema["type"] == "object" && schema["properties"] == nil && schema["additionalProperties"] == nil {
		schema["x-kubernetes-preserve-unknown-fields"] = true
	}
	// A converter takes a field that is called "properties" for the keyword, and closes the map that holds it.
	if properties := manifest.Map(schema, "properties"); properties["additionalProperties"] == false {
		delete(properties, "additionalProperties")
	}
	for _, property := range manifest.Map(schema, "properties") {
		asStructural(manifest.Map(property))
	}
	asStructural(manifest.Map(schema, "items"))
	asStructural(manifest.Map(schema, "additionalProperties"))
	for _, keyword := range []string{"allOf", "anyOf", "oneOf", "not"} {
		reopen(schema[keyword])
	}
}

// reopen takes out the additionalProperties that converters also add inside alternatives, where a CRD cannot have them.
func reopen(value any) {
	fields := manifest.Map(value)
	if fields["additionalProperties"] == false {
		delete(fields, "additionalProperties")
	}
	for _, member := range fields {
		reopen(member)
	}
	for _, item := range manifest.List(value) {
		reopen(item)
	}
}
