package catalog

import (
	"bytes"
	_ "embed" // For the generated files.
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	k8sschema "k8s.io/apimachinery/pkg/runtime/schema"
	k8sjson "sigs.k8s.io/json"

	"github.com/crosscheck/crosscheck"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// Generate writes these, since parsing the Rego and its METADATA would take a fifth of a small run.
var (
	//go:embed rules.jsonl
	builtInRules []byte
	//go:embed workloads.json
	builtInWorkloads []byte
)

// described is a line of rules.jsonl.
type described struct {
	Dir      string
	Metadata metadata
}

// BuiltIn returns the rules that are embedded in the runner.
func BuiltIn() (*Catalog, error) {
	return FromGenerated(builtInRules)
}

// FromGenerated returns the rules of a rules.jsonl.
func FromGenerated(lines []byte) (*Catalog, error) {
	catalog := &Catalog{rules: map[string]*Rule{}, KubeLinterTemplates: map[string]*Rule{}, OwnModules: map[string]*ast.Module{}}
	texts := slices.Collect(bytes.Lines(lines))
	entries, failures := make([]described, len(texts)), make([]error, len(texts))
	parallel.Times(len(texts), func(index int) {
		failures[index] = k8sjson.UnmarshalCaseSensitivePreserveInts(texts[index], &entries[index])
	})
	if err := errors.Join(failures...); err != nil {
		return nil, err
	}
	for _, entry := range entries {
		id := path.Base(entry.Dir)
		definition := &Definition{Name: id, Package: "policy." + strings.ReplaceAll(id, "-", "_"), Folder: crosscheck.Sources, Dir: entry.Dir}
		rules, err := define(definition, path.Base(path.Dir(entry.Dir)), entry.Metadata)
		for _, rule := range rules {
			err = errors.Join(err, catalog.Add(rule))
			if rule.KubeLinter != "" && rule.Base == "" {
				catalog.KubeLinterTemplates[rule.KubeLinter] = rule
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Dir, err)
		}
	}
	return catalog, nil
}

// BuiltInWorkloads returns the table of lib.workloads.
func BuiltInWorkloads() (Workloads, error) {
	var table map[string]map[string]manifest.Path
	err := json.Unmarshal(builtInWorkloads, &table)
	workloads := Workloads{}
	for kind, groups := range table {
		for group, path := range groups {
			workloads[k8sschema.GroupKind{Group: group, Kind: kind}] = path
		}
	}
	return workloads, err
}

// Generate returns rules.jsonl and workloads.json, as the embedded Rego has them.
func Generate() (rules, workloads []byte, err error) {
	files := AllFiles(Settings{})
	names, _ := fs.Glob(crosscheck.Sources, "policy/*/*/rule.rego")
	for _, name := range names {
		meta, err := readMetadata(metadataBlock(files[name]))
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", name, err)
		}
		rules = append(rules, Literal(described{Dir: path.Dir(name), Metadata: meta})+"\n"...)
	}
	const table = "lib/workloads/kinds.rego"
	module, err := ast.ParseModule(table, files[table])
	if err != nil {
		return nil, nil, err
	}
	kinds, err := ast.JSON(module.RuleSet("built_in_kinds")[0].Head.Value.Value)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: built_in_kinds must be a literal: %w", table, err)
	}
	return rules, []byte(Literal(kinds) + "\n"), nil
}
