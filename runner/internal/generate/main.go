// Generate writes the files that follow from the Rego in policy/ and lib/. `make generate` runs it in the repository's root.
package main

import (
	"errors"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/engine"
	"github.com/crosscheck/crosscheck/runner/internal/manual"
	"github.com/crosscheck/crosscheck/runner/internal/plan/planner"
)

const reference = "docs/rules"

func main() {
	log.SetFlags(0)
	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	err = errors.Join(os.RemoveAll(reference), os.Mkdir(reference, 0o755))
	for name, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.FromSlash(name), []byte(text), 0o644))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// generate returns the text of each file by its path.
func generate() (map[string]string, error) {
	described, workloads, err := catalog.Generate()
	if err != nil {
		return nil, err
	}
	rules, err := catalog.FromGenerated(described)
	if err != nil {
		return nil, err
	}
	plan, planErr := planOf(rules)
	pages, err := manual.Reference(rules.All())
	files := map[string]string{
		"runner/internal/catalog/rules.jsonl":    string(described),
		"runner/internal/catalog/workloads.json": string(workloads),
		"runner/internal/engine/rules.plan":      plan,
	}
	for name, text := range pages {
		files[reference+"/"+name] = text
	}
	return files, errors.Join(planErr, err)
}

// planOf plans the findings of every rule, and every value that a library offers, which Go may ask for.
func planOf(rules *catalog.Catalog) (string, error) {
	files := catalog.AllFiles(catalog.Settings{})
	delete(files, catalog.SettingsFile)
	modules, err := engine.Parse(files)
	if err != nil {
		return "", err
	}
	entries := map[string]bool{}
	for _, rule := range rules.All() {
		if rule.Style == catalog.Contract {
			entries[rule.Package+".findings"] = true
		}
	}
	for file, module := range modules {
		for _, rule := range module.Rules {
			if name := catalog.NameOf(rule); strings.HasPrefix(file, "lib/") && len(rule.Head.Args) == 0 && !strings.HasPrefix(name, "_") {
				entries[catalog.PackageOf(module)+"."+name] = true
			}
		}
	}
	return planner.Write(modules, slices.Collect(maps.Keys(entries)), engine.Facts)
}
