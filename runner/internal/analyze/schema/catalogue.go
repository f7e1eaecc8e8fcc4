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

// holdsInEveryRelease reports whether a finding is sure although the cluster's CRD may be of another release. Limits are
// often eased, so only a misspelt enum value and an absent required field are. The latter is not when an unknown field
// stands beside it, which may have replaced it.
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

// catalogueSchema turns the catalogue's JSON Schema back into a CRD, and compiles that. It returns nil on failure.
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
	schema, _ := definitions[0].Schema(object.Version()) // After an error, the kind counts as having no schema.
	return schema
}
