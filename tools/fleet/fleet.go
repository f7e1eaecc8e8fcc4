// Package fleet generates trees of realistic manifests for benchmarks and tests.
package fleet

import (
	_ "embed"
	"fmt"
	"strings"
	"text/template"
)

// ObjectsPerApp is the number of objects that make up one app.
const ObjectsPerApp = 8

// Some apps of every fleet have a fault, so that a run which skips work shows in its findings.
const (
	danglingEvery = 50
	writableEvery = 10
)

//go:embed app.yaml.tmpl
var appSource string

var appTemplate = template.Must(template.New("app").Parse(appSource))

// Layout is the way in which a fleet's apps are spread over files.
type Layout int

// The layouts.
const (
	FilePerApp Layout = iota
	OneFile
	// Overlays makes one app a kustomize base, and each of the fleet's apps an overlay of it.
	Overlays
	// OneBuild is FilePerApp with a kustomization that lists, renames and labels them all.
	OneBuild
)

// Fleet describes a tree.
type Fleet struct {
	Objects, Namespaces int
	Layout              Layout

	// Faulty gives every object a finding.
	Faulty bool
}

type app struct {
	Name, Namespace            string
	Index, Millicores          int
	Dangling, Writable, Faulty bool
}

// Findings is the least number of findings that the default rules must report.
func (f Fleet) Findings() int {
	apps := f.Objects / ObjectsPerApp
	switch {
	case f.Faulty:
		return f.Objects
	case f.Layout == Overlays:
		return 2 * apps
	default:
		return (apps+danglingEvery-1)/danglingEvery + (apps+writableEvery-1)/writableEvery
	}
}

// Files returns the tree's files by their paths.
func (f Fleet) Files() (map[string]string, error) {
	apps := make([]string, f.Objects/ObjectsPerApp)
	for index := range apps {
		var text strings.Builder
		err := appTemplate.Execute(&text, app{
			Name: fmt.Sprintf("app-%d", index), Namespace: fmt.Sprintf("team-%d", index%f.Namespaces),
			Index: index, Millicores: 100 + index%400, Faulty: f.Faulty,
			Dangling: f.Faulty || index%danglingEvery == 0, Writable: f.Faulty || index%writableEvery == 0,
		})
		if err != nil {
			return nil, err
		}
		apps[index] = text.String()
	}
	files := map[string]string{}
	switch f.Layout {
	case OneFile:
		files["all.yaml"] = strings.Join(apps, "---\n")
	case FilePerApp, OneBuild:
		for index, text := range apps {
			files[fmt.Sprintf("app-%d.yaml", index)] = text
		}
		if f.Layout == OneBuild {
			files["kustomization.yaml"] = "namePrefix: live-\nlabels: [{pairs: {stage: live}}]\nresources:\n" + lines(len(apps), "- app-%d.yaml")
		}
	case Overlays:
		files["base/app.yaml"], files["base/kustomization.yaml"] = apps[0], "resources: [app.yaml]\n"
		for index := range apps {
			files[fmt.Sprintf("overlays/%d/kustomization.yaml", index)] = fmt.Sprintf("namePrefix: site%d-\nresources: [../../base]\n", index)
		}
	}
	return files, nil
}

// Tree returns the fleet with what a run must report of it.
func (f Fleet) Tree() (Tree, error) {
	files, err := f.Files()
	return Tree{Files: files, Objects: f.Objects, Findings: f.Findings()}, err
}

// Write puts the tree into dir.
func (f Fleet) Write(dir string) error {
	tree, err := f.Tree()
	if err != nil {
		return err
	}
	return tree.Write(dir)
}
