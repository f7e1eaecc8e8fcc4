// Package cuerules evaluates a team's own relations, written in KubeVela's resource topology format.
package cuerules

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	cueerrors "cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// File is a compiled rule file. It is not safe for concurrent use.
type File struct {
	name  string
	value cue.Value

	// outline holds the rules as far as they can be read without an object.
	outline     []rule
	usesContext bool
}

// Load compiles and checks rule files. An error begins with the file, line and column.
func Load(tree *source.Tree, paths []string) ([]*File, error) {
	files := make([]*File, 0, len(paths))
	for i, path := range paths {
		if slices.Contains(paths[:i], path) {
			continue
		}
		text, err := tree.ReadNamed(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the rule file %s: %w", path, err)
		}
		file, err := compile(path, text)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func compile(name string, text []byte) (*File, error) {
	file := &File{name: name}
	syntax, err := parser.ParseFile(name, text)
	if err != nil {
		return nil, file.explain(err, token.NoPos)
	}
	if err := file.refuseOutsideWorld(syntax); err != nil {
		return nil, err
	}
	ast.Walk(syntax, func(node ast.Node) bool {
		if ident, ok := node.(*ast.Ident); ok && ident.Name == "context" {
			file.usesContext = true
		}
		return true
	}, nil)

	// KubeVela declares context for the file, so files use it without declaring it.
	file.value = cuecontext.New().CompileString(string(text)+"\ncontext: close({data: _})\n", cue.Filename(name))
	if err := file.value.Validate(); err != nil {
		return nil, file.explain(err, token.NoPos)
	}
	if file.outline, err = file.readOutline(); err != nil {
		return nil, err
	}
	return file, nil
}

// refuseOutsideWorld rejects what would need files, programs or the network. Nothing here
// runs CUE's tasks, so such a file would otherwise find nothing without saying why.
func (f *File) refuseOutsideWorld(syntax *ast.File) error {
	for spec := range syntax.ImportSpecs() {
		path := strings.Trim(spec.Path.Value, `"`)
		if first, _, _ := strings.Cut(path, "/"); first == "tool" || first == "vela" || strings.Contains(first, ".") {
			return f.errorAt(spec.Pos(), "cannot import %q: a rule file may use only CUE's standard library, without tool", path)
		}
	}
	for _, declaration := range syntax.Decls {
		if attribute, ok := declaration.(*ast.Attribute); ok && strings.HasPrefix(attribute.Text, "@extern(") {
			return f.errorAt(attribute.Pos(), "a rule file cannot use @extern")
		}
	}
	return nil
}

// with evaluates the file for one root object.
func (f *File) with(root *manifest.Object) cue.Value {
	return f.value.FillPath(cue.MakePath(cue.Str("context"), cue.Str("data")), contextData(root))
}

// contextData is the object as rules see it: with its namespace filled in, and without a
// Secret's values, which a selector could otherwise copy into a name or a message.
func contextData(object *manifest.Object) map[string]any {
	data := maps.Clone(object.Decoded)
	metadata := cloneField(data, "metadata")
	if object.Namespace != "" {
		metadata["namespace"] = object.Namespace
	}
	delete(metadata, "managedFields")
	if !object.IsSecret() {
		return data
	}
	for _, field := range []string{"data", "stringData"} {
		if data[field] != nil {
			values := cloneField(data, field)
			for key := range values {
				values[key] = ""
			}
		}
	}
	if metadata["annotations"] != nil {
		annotations := cloneField(metadata, "annotations")
		delete(annotations, "kubectl.kubernetes.io/last-applied-configuration")
		delete(annotations, "kapp.k14s.io/original")
	}
	return data
}

// cloneField replaces a map in parent by a copy that may be changed, and returns the copy.
func cloneField(parent map[string]any, key string) map[string]any {
	original, _ := parent[key].(map[string]any)
	clone := make(map[string]any, len(original))
	maps.Copy(clone, original)
	parent[key] = clone
	return clone
}

func (f *File) locate(position token.Pos) manifest.Location {
	if position.Filename() != f.name {
		return manifest.Location{File: f.name, Line: 1, Column: 1}
	}
	return manifest.Location{File: f.name, Line: position.Line(), Column: position.Column()}
}

func (f *File) errorAt(position token.Pos, format string, args ...any) error {
	at := f.locate(position)
	return fmt.Errorf("%s:%d:%d: %s", at.File, at.Line, at.Column, fmt.Sprintf(format, args...))
}

// explain gives the first of CUE's errors its place in the file, or else fallback.
func (f *File) explain(err error, fallback token.Pos) error {
	first := cueerrors.Errors(err)[0]
	for _, position := range cueerrors.Positions(first) {
		if position.Filename() == f.name {
			return f.errorAt(position, "%s", describe(first))
		}
	}
	return f.errorAt(fallback, "%s", describe(first))
}

// describe gives the text of an error of CUE's without the path that leads to it.
func describe(err error) string {
	var detailed cueerrors.Error
	if !errors.As(err, &detailed) {
		return err.Error()
	}
	first := cueerrors.Errors(detailed)[0]
	return strings.TrimPrefix(cueerrors.String(first), strings.Join(first.Path(), ".")+": ")
}
