package catalog

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// ReadOwn returns the Rego at or below the paths, tests included.
func ReadOwn(paths []string) (Files, error) {
	sources := Files{}
	for _, root := range paths {
		if find.IsFolder(root) {
			// The separator makes the walk follow a root that is a link.
			root += string(filepath.Separator)
		}
		err := filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || filepath.Ext(file) != ".rego" {
				return err
			}
			data, err := os.ReadFile(file)
			sources[find.Name(file)] = parse.Text(data)
			return err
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
