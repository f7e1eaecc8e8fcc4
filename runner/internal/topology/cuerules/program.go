package cuerules

import (
	"errors"
	"fmt"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	cueerrors "cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// program is a compiled rule file. It lives in the sandbox, since CUE cannot be interrupted.
type program struct {
	name  string
	value cue.Value

	// outline holds the rules as far as they can be read without an object.
	outline     []rule
	usesContext bool
}

func compile(name string, text []byte) (*program, error) {
	file := &program{name: name}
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
func (f *program) refuseOutsideWorld(syntax *ast.File) error {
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

// rulesFor evaluates the file for one root object.
func (f *program) rulesFor(data map[string]any) ([]rule, error) {
	list := lookup(f.value.FillPath(cue.MakePath(cue.Str("context"), cue.Str("data")), data), "rules")
	if isPending(list) {
		return nil, nil
	}
	return f.readRules(list, true)
}

func (f *program) locate(position token.Pos) manifest.Location {
	if position.Filename() != f.name {
		return manifest.Location{File: f.name, Line: 1, Column: 1}
	}
	return manifest.Location{File: f.name, Line: position.Line(), Column: position.Column()}
}

func (f *program) errorAt(position token.Pos, format string, args ...any) error {
	return fmt.Errorf("%s: %s", f.locate(position), fmt.Sprintf(format, args...))
}

// explain gives the first of CUE's errors its place in the file, or else fallback.
func (f *program) explain(err error, fallback token.Pos) error {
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
	detailed, isCUEs := errors.AsType[cueerrors.Error](err)
	if !isCUEs {
		return err.Error()
	}
	first := cueerrors.Errors(detailed)[0]
	return strings.TrimPrefix(cueerrors.String(first), strings.Join(first.Path(), ".")+": ")
}
