package schema

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/crosscheck/crosscheck/runner/internal/kube/custom"
	"github.com/crosscheck/crosscheck/runner/internal/kube/decode"
	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var cataloguePath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[a-z0-9-]+(\.[a-z0-9-]+)+/[a-z0-9]+_v[a-z0-9]+\.json$`)
})

// inCatalogue returns where a catalogue would have the schema of an object, or nothing for a kind that no CRD can define.
func inCatalogue(object *manifest.Object) manifest.Remote {
	name := strings.ToLower(object.Group() + "/" + object.Kind + "_" + object.Version() + ".json")
	if !cataloguePath().MatchString(name) {
		return manifest.Remote{}
	}
	return manifest.Remote{Kind: manifest.RemoteSchema, Name: name}
}

// checkByCatalogue reports whether a schema has been fetched for the object's kind, and if so checks it.
func (s *stage) checkByCatalogue(ctx context.Context, t *task) bool {
	object := t.object
	load, _ := s.catalogued.LoadOrStore(inCatalogue(object), sync.OnceValue(func() *custom.Schema { return s.catalogueSchema(object) }))
	schema := load.(func() *custom.Schema)()
	if schema == nil {
		return false
	}
	value := s.decodeApproximately(t, schema.Shape)
	t.findings = slices.DeleteFunc(t.findings, func(finding manifest.Finding) bool {
		return finding.Rule == decode.RuleWrongType && finding.Path.Within(manifest.Path{"status"})
	})
	if s.checkPodTemplate(t, true); !t.judged {
		return true
	}
	earlier := t.findings
	for _, finding := range schema.Validate(ctx, object, value, earlier) {
		if !holdsInEveryRelease(finding, schema, value, earlier) {
			finding = finding.Doubted(otherVersion)
		}
		t.findings = append(t.findings, finding)
	}
	return true
}

// holdsInEveryRelease picks a required field that is absent, and a slip for an allowed value. Other limits are often eased
// in later releases, and a field stops being required when one is added to take its place.
func holdsInEveryRelease(finding manifest.Finding, schema *custom.Schema, value map[string]any, earlier []manifest.Finding) bool {
	if len(finding.Path) == 0 {
		return false
	}
	parent := finding.Path[:len(finding.Path)-1]
	if written := finding.Path.Lookup(value); written != nil {
		var allowed []string
		if node := schema.Shape.At(finding.Path); node != nil {
			allowed = manifest.Texts(node.Enum)
		}
		text := manifest.Text(written)
		return !slices.Contains(allowed, text) && !strings.ContainsAny(text, "0123456789") && hint.Closest(text, allowed, hint.Slip) != ""
	}
	node := schema.Shape.At(parent)
	return node != nil && slices.Contains(node.Required, manifest.Text(finding.Path[len(parent)])) && !slices.ContainsFunc(earlier, func(other manifest.Finding) bool {
		return len(other.Doubts) > 0 && len(other.Path) == len(finding.Path) && other.Path.Within(parent)
	})
}

// catalogueSchema makes the catalogue's JSON Schema the CRD that it came from. It is nil if that cannot be done.
func (s *stage) catalogueSchema(object *manifest.Object) *custom.Schema {
	path := s.Cache.Find(inCatalogue(object)).Path
	if path == "" {
		return nil
	}
	var root map[string]any
	if data, err := s.Tree.Read(path); err != nil || json.Unmarshal(data, &root) != nil || root == nil {
		return nil
	}
	asStructural(root)
	root["type"] = "object"
	delete(manifest.Map(root, "properties"), "metadata")
	version := map[string]any{
		"name": object.Version(), "served": true, "storage": true, "schema": map[string]any{"openAPIV3Schema": root}, "subresources": map[string]any{"status": map[string]any{}},
	}
	crd := manifest.NewObject(map[string]any{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": map[string]any{
		"group": object.Group(), "names": map[string]any{"kind": object.Kind}, "versions": []any{version},
	}}, nil)
	definitions := custom.NewCatalog(nil, []*manifest.Object{crd}, s.KubernetesMinor).Find(object, object.Version(), nil)
	schema, _ := definitions[0].Schema(object.Version()) // The kind then counts as having no schema.
	return schema
}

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
