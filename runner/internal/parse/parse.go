// Package parse turns the text of a file into Kubernetes objects, as kubectl reads them,
// and finds the line of any field in them.
package parse

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// The ids of the rules that this package reports under.
const (
	RuleUnreadable   = "unreadable-input"
	RuleDuplicateKey = "duplicate-key"
	RuleMissingType  = "missing-type"
)

// Result is what one file holds.
type Result struct {
	Objects  []*manifest.Object
	Findings []manifest.Finding

	// Skipped says that the file holds nothing meant for a cluster.
	Skipped bool
	// Text is the file's, as UTF-8 with "\n" for every line end. It is empty when the file is skipped.
	Text string
}

// File reads a file that may or may not be Kubernetes. Its objects have parts in common with others, so their values must never be changed.
func File(name string, data []byte) Result {
	file := decode(name, data)
	if !file.mayHoldManifest() {
		return Result{Skipped: true}
	}
	file.shared = true
	documents := file.documents()
	return collect(documents, slices.ContainsFunc(documents, (*Document).looksLikeManifest))
}

// Manifests reads text that is meant for a cluster, so that anything else in it is an error.
func Manifests(name string, data []byte) Result {
	return collect(Documents(name, data), true)
}

// Documents reads any YAML or JSON file. Documents with nothing but comments are left out.
func Documents(name string, data []byte) []*Document {
	return decode(name, data).documents()
}

func (s *source) documents() []*Document {
	return slices.Concat(parallel.Map(slices.Collect(slices.Chunk(s.pieces(), readTogether)), readAll)...)
}

// collect takes the objects out of documents. When forCluster is set, a document that is no manifest is an error.
func collect(documents []*Document, forCluster bool) Result {
	var result Result
	for _, document := range documents {
		if !forCluster || document.isToolConfig() {
			continue
		}
		result.addTop(document)
		result.Findings = append(result.Findings, document.Faults()...)
		// Origins keep the document alive, which must not keep its value alive too.
		document.value = nil
	}
	result.Skipped = len(result.Objects) == 0 && len(result.Findings) == 0
	if !result.Skipped {
		result.Text = documents[0].file.text
	}
	return result
}

func (r *Result) addTop(document *Document) {
	items, isList := document.value.([]any)
	if !isList || !slices.ContainsFunc(items, hasType) {
		if document.value != nil {
			r.add(document, nil, document.value)
		}
		return
	}
	for index, item := range items {
		r.add(document, manifest.Path{index}, item)
	}
	r.Findings = append(r.Findings, manifest.Finding{
		Rule:     RuleMissingType,
		Severity: manifest.Warning,
		Message:  "the objects stand in a bare list, which kubectl does not read",
		Remedy:   "Make each a document of its own, or put them under `items` of a `kind: List`.",
		Location: document.Locate(nil),
	})
}

// add takes the object at path in document, or the items of the list that stands there.
func (r *Result) add(document *Document, path manifest.Path, value any) {
	fields, _ := value.(map[string]any)
	if problem := typeProblem(value); problem != "" {
		r.Findings = append(r.Findings, manifest.Finding{
			Rule: RuleMissingType, Message: problem, Location: document.Locate(path),
		})
		if !holdsObject(manifest.List(fields, "items")) {
			return
		}
	}
	object := manifest.NewObject(fields, origin{document: document, root: path})
	items, isList := listItems(object)
	if !hasType(value) {
		items, isList = manifest.List(fields, "items"), true
	}
	if !isList {
		document.holdsObject = true
		if object.IsSecret() {
			document.holdsSecret, object.Secrets = true, document.bareKeys(fields)
		}
		r.Objects = append(r.Objects, object)
		return
	}
	for index, item := range items {
		r.add(document, path.Child("items", index), withTypeOf(object, item))
	}
}

// bareKeys lists the keys of a Secret's data that no colon follows. In flow style, that is what a comma makes of the rest of a value.
func (d *Document) bareKeys(secret map[string]any) (keys []string) {
	for _, field := range []string{"data", "stringData"} {
		for key, value := range manifest.Map(secret, field) {
			hasColon := func(quote string) bool { return strings.Contains(d.text, key+quote+":") }
			if value == nil && !strings.Contains(key, ":") && !slices.ContainsFunc([]string{"", " ", `"`, "'"}, hasColon) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// listItems returns the items of a List or a typed list. A custom kind may end in "List" too, but has a name and no items.
func listItems(object *manifest.Object) ([]any, bool) {
	if !strings.HasSuffix(object.Kind, "List") {
		return nil, false
	}
	items, hasItems := object.Value["items"].([]any)
	return items, hasItems || (object.Value["items"] == nil && object.Name == "" && object.Value["spec"] == nil)
}

// withTypeOf gives an item of a typed list the type that it may leave out.
func withTypeOf(list *manifest.Object, item any) any {
	fields, isMap := item.(map[string]any)
	if !isMap || list.Kind == "List" || fields["kind"] != nil || fields["apiVersion"] != nil {
		return item
	}
	fields = maps.Clone(fields)
	fields["kind"], fields["apiVersion"] = strings.TrimSuffix(list.Kind, "List"), list.APIVersion
	return fields
}

// typeProblem says why value cannot be told to be of any kind, or returns "".
func typeProblem(value any) string {
	fields, isMap := value.(map[string]any)
	if !isMap {
		return "the document is not a map, so it is no Kubernetes object"
	}
	var problems []string
	for _, key := range []string{"apiVersion", "kind"} {
		switch text, isText := fields[key].(string); {
		case text != "":
		case isText || fields[key] == nil:
			problems = append(problems, fmt.Sprintf("`%s` is missing%s", key, misspelling(fields, key)))
		default:
			problems = append(problems, fmt.Sprintf("`%s` is not a string", key))
		}
	}
	return strings.Join(problems, " and ")
}

func misspelling(fields map[string]any, key string) string {
	if written := otherCase(fields, key); written != "" {
		return fmt.Sprintf(" (`%s` has the wrong case)", written)
	}
	return ""
}

// origin locates the fields of the object that stands at root in document.
type origin struct {
	document *Document
	root     manifest.Path
}

// TextOf returns the document that an object is written in, if it was read from one and not built.
func TextOf(object *manifest.Object) (text string, isWritten bool) {
	if from, isWritten := object.Origin.(origin); isWritten {
		return from.document.text, true
	}
	return "", false
}

func (o origin) Locate(path manifest.Path) manifest.Location {
	return o.document.Locate(o.root.Child(path...))
}
