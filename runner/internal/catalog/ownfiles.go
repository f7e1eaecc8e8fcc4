package catalog

import (
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// ReadOwn returns the Rego at or below the paths, tests included.
func ReadOwn(tree *source.Tree, paths []string) (Files, error) {
	sources := Files{}
	for _, root := range paths {
		err := fs.WalkDir(tree.Sub(root), ".", func(below string, entry fs.DirEntry, err error) error {
			file := filepath.Join(root, below)
			if err == nil && !entry.IsDir() && filepath.Ext(file) == ".rego" {
				var data []byte
				data, err = tree.Read(file)
				sources[tree.Name(file)] = parse.Text(data)
			}
			if err != nil {
				return fmt.Errorf("cannot read %s: %w", file, err)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return sources, nil
}

// ParseOwn also reads the syntax from before OPA 1.0, in which many conftest policies are written.
func ParseOwn(sources Files) (map[string]*ast.Module, error) {
	modules := map[string]*ast.Module{}
	for _, file := range slices.Sorted(maps.Keys(sources)) {
		module, err := ast.ParseModuleWithOpts(file, sources[file], ast.ParserOptions{RegoVersion: ast.RegoV1, ProcessAnnotation: true})
		if err != nil {
			var olderErr error
			if module, olderErr = ast.ParseModuleWithOpts(file, sources[file], ast.ParserOptions{RegoVersion: ast.RegoV0}); olderErr != nil {
				return nil, err
			}
		}
		modules[file] = module
	}
	return modules, nil
}
