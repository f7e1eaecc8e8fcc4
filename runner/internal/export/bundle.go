package export

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/bundle"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
)

// Bundle returns the conftest export as an OPA bundle, whose revision is a digest of its content.
func Bundle(options Options) (*Export, error) {
	export, err := Conftest(options)
	if err != nil {
		return nil, err
	}
	archive, digest := bundle.Bundle{Data: map[string]any{}}, sha256.New()
	var roots []string
	for _, name := range slices.Sorted(maps.Keys(export.Files)) {
		text := export.Files[name]
		module, err := ast.ParseModule(name, string(text))
		if err != nil {
			return nil, err
		}
		root, _, _ := strings.Cut(catalog.PackageOf(module), ".")
		roots = append(roots, root)
		archive.Modules = append(archive.Modules, bundle.ModuleFile{URL: name, Path: name, Raw: text})
		digest.Write(text)
	}
	roots = slices.Compact(slices.Sorted(slices.Values(roots)))
	archive.Manifest = bundle.Manifest{Revision: hex.EncodeToString(digest.Sum(nil)), Roots: &roots}
	archive.Manifest.SetRegoVersion(ast.RegoV1)

	var packed bytes.Buffer
	err = bundle.NewWriter(&packed).DisableFormat(true).Write(archive)
	export.Files, export.swept = map[string][]byte{"bundle.tar.gz": packed.Bytes()}, ""
	return export, err
}
