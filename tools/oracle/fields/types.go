package main

import (
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
)

// sources gives the folders of each module that hold API types.
var sources = map[string]string{
	"k8s.io/api":                     "*/v*",
	"k8s.io/apiextensions-apiserver": "pkg/apis/apiextensions/v1",
	"k8s.io/apimachinery":            "pkg/apis/meta/v1",
}

// api is the types of one version of Kubernetes, by names such as core/v1.PodSpec.
type api struct {
	structs map[string]*structType
	// aliases are the other named types, with what they stand for.
	aliases map[string]string
}

type structType struct {
	fields   map[string]goField
	embedded []string
}

type goField struct {
	// goType is a type's name after any number of "[]" for a list and "{}" for a map.
	goType string
	// gated says that its comment names a feature gate or calls it alpha.
	gated bool
}

// readAPI parses the published modules of Kubernetes 1.minor.
func readAPI(ctx context.Context, minor int) (*api, error) {
	types := &api{structs: map[string]*structType{}, aliases: map[string]string{}}
	for module, folders := range sources {
		command := exec.CommandContext(ctx, "go", "mod", "download", "-json", fmt.Sprintf("%s@v0.%d.0", module, minor))
		command.Dir = os.TempDir() // outside this module, whose go.sum must not change
		output, err := command.Output()
		var downloaded struct{ Dir string }
		if err != nil || json.Unmarshal(output, &downloaded) != nil {
			return nil, fmt.Errorf("downloading %s: %w\n%s", module, err, output)
		}
		files, err := filepath.Glob(filepath.Join(downloaded.Dir, folders, "*types*.go"))
		if err != nil {
			return nil, err
		}
		for _, name := range files {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
			if err != nil {
				return nil, err
			}
			types.add(file, packageName(filepath.ToSlash(filepath.Dir(name))))
		}
	}
	return types, nil
}

func packageName(importPath string) string {
	return path.Base(path.Dir(importPath)) + "/" + path.Base(importPath)
}

func (a *api) add(file *ast.File, own string) {
	packages := map[string]string{"": own}
	for _, imported := range file.Imports {
		importPath, _ := strconv.Unquote(imported.Path.Value)
		name := path.Base(importPath)
		if imported.Name != nil {
			name = imported.Name.Name
		}
		packages[name] = packageName(importPath)
	}
	for node := range ast.Preorder(file) {
		spec, isType := node.(*ast.TypeSpec)
		if !isType {
			continue
		}
		if declared, isStruct := spec.Type.(*ast.StructType); isStruct {
			a.structs[own+"."+spec.Name.Name] = structOf(declared, packages)
		} else {
			a.aliases[own+"."+spec.Name.Name] = typeName(spec.Type, packages)
		}
	}
}

func structOf(declared *ast.StructType, packages map[string]string) *structType {
	read := &structType{fields: map[string]goField{}}
	for _, field := range declared.Fields.List {
		if field.Tag == nil {
			continue
		}
		name, _, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
		if comment := strings.ToLower(field.Doc.Text()); name != "" && name != "-" {
			gated := strings.Contains(comment, "featuregate") || strings.Contains(comment, "feature gate") || strings.Contains(comment, "alpha field")
			read.fields[name] = goField{typeName(field.Type, packages), gated}
		} else if len(field.Names) == 0 {
			read.embedded = append(read.embedded, typeName(field.Type, packages))
		}
	}
	return read
}

func typeName(expression ast.Expr, packages map[string]string) string {
	switch expression := expression.(type) {
	case *ast.StarExpr:
		return typeName(expression.X, packages)
	case *ast.ArrayType:
		return "[]" + typeName(expression.Elt, packages)
	case *ast.MapType:
		return "{}" + typeName(expression.Value, packages)
	case *ast.SelectorExpr:
		return packages[fmt.Sprint(expression.X)] + "." + expression.Sel.Name
	case *ast.Ident:
		if expression.IsExported() {
			return packages[""] + "." + expression.Name
		}
		return expression.Name
	}
	return ""
}

// fieldsOf returns a struct's fields as JSON has them, with those of the structs that it embeds. It is nil for any other type.
func (a *api) fieldsOf(name string) map[string]goField {
	declared := a.structs[name]
	if declared == nil {
		return nil
	}
	fields := maps.Clone(declared.fields)
	for _, embedded := range declared.embedded {
		maps.Copy(fields, a.fieldsOf(embedded))
	}
	return fields
}

func (a *api) resolve(name string) string {
	for a.aliases[name] != "" {
		name = a.aliases[name]
	}
	return name
}
