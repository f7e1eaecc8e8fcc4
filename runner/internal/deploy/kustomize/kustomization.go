// Package kustomize builds kustomizations as `kustomize build` does, offline.
//
// The library fetches whatever URL it is shown and has no switch against that. So every kustomization
// is read here first, and the library is given a copy with local paths only.
package kustomize

import (
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// RuleBuild is the id of the rule that this package reports under.
const RuleBuild = "kustomize-build"

var fileNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// IsFileName reports whether kustomize would take a file of this base name for its folder's kustomization.
func IsFileName(name string) bool {
	return slices.Contains(fileNames, name)
}

// FileIn returns the path of the folder's kustomization file, or "".
func FileIn(tree *source.Tree, folder string) string {
	for _, name := range fileNames {
		if path := filepath.Join(folder, name); tree.Exists(path) {
			return path
		}
	}
	return ""
}

// Kustomization is a kustomization or Component, and what it refers to. It is the Source of a unit. All its paths are real paths.
type Kustomization struct {
	reader *Reader
	id     int

	// Folder holds the kustomization, and file is the kustomization itself.
	Folder, file string
	text         string
	// spec is what the library sees: the file without the entries that are reported in problems.
	spec   types.Kustomization
	origin manifest.Origin
	// isAddition says that a deployer makes it up. amends is then the folder's own kustomization, if it has one.
	isAddition bool
	amends     *Kustomization

	includes  []*Kustomization
	resources []*resourceFile
	patches   []*patch
	charts    []inflation
	// inputs are the other files that a build reads, and plugins the kustomizations that make its plugins' configuration.
	inputs  []string
	plugins []*Kustomization
	// references gives the real path of each that the library will ask for.
	references map[string]string
	fetched    []fetchedEntry

	// problems holds its findings and gaps.
	problems deploy.Output
	// broken says that the objects of a build would be wrong, and doubt why they may be.
	broken bool
	doubt  string
}

// Images returns the kustomization's own entries.
func (k *Kustomization) Images() []types.Image {
	return k.spec.Images
}

// File returns the kustomization's own path.
func (k *Kustomization) File() string {
	return k.file
}

// IsComponent reports whether k has meaning only on top of another kustomization.
func (k *Kustomization) IsComponent() bool {
	return k.spec.Kind == types.ComponentKind
}

// closure lists k and all that it includes, each once and before what it includes.
func (k *Kustomization) closure() []*Kustomization {
	all, seen := []*Kustomization{k}, map[*Kustomization]bool{k: true}
	for i := 0; i < len(all); i++ {
		for _, included := range slices.Concat(all[i].includes, all[i].plugins) {
			if !seen[included] {
				seen[included] = true
				all = append(all, included)
			}
		}
	}
	return all
}

// Inputs lists the patches, generator inputs and other files of k that are no manifests.
func (k *Kustomization) Inputs() []string {
	inputs := slices.Clone(k.inputs)
	for _, chart := range k.charts {
		inputs = append(inputs, chart.Values.Files()...)
	}
	return inputs
}

// Sources returns the objects that a build of k starts from. They must not be changed.
func (k *Kustomization) Sources() []*manifest.Object {
	var objects []*manifest.Object
	for _, layer := range k.closure() {
		for _, resource := range layer.resources {
			objects = append(objects, resource.parsed().Objects...)
		}
	}
	return objects
}

// Roots picks the kustomizations to build so that all of them are judged: those that no other includes.
func Roots(all []*Kustomization) []*Kustomization {
	candidates := slices.DeleteFunc(slices.Clone(all), (*Kustomization).IsComponent)
	included := map[*Kustomization]bool{}
	for _, k := range candidates {
		for _, layer := range k.closure()[1:] {
			included[layer] = true
		}
	}
	var roots []*Kustomization
	reached := map[*Kustomization]bool{}
	// What the first round leaves is in a cycle, which a build of any member reports.
	for _, inCycle := range []bool{false, true} {
		for _, k := range candidates {
			if included[k] == inCycle && !reached[k] {
				roots = append(roots, k)
				for _, layer := range k.closure() {
					reached[layer] = true
				}
			}
		}
	}
	return roots
}

func (k *Kustomization) locate(path manifest.Path) manifest.Location {
	location := k.origin.Locate(path)
	location.Span.Exact = false // A field of a built object is shown here, but this text is not that field, so a fix must not edit it.
	if len(path) > 0 && path[0] == "secretGenerator" {
		location.Excerpt = ""
	}
	return location
}

func (k *Kustomization) report(path manifest.Path, message, remedy string) {
	k.problems.Fail(manifest.Finding{Rule: RuleBuild, Message: message, Remedy: remedy, Location: k.locate(path)})
}

// fileOrigin is the origin of a file with nothing in it.
type fileOrigin string

func (name fileOrigin) Locate(manifest.Path) manifest.Location {
	return manifest.Location{File: string(name)}
}

// Includes reports whether a build of k takes in other.
func (k *Kustomization) Includes(other *Kustomization) bool {
	return slices.Contains(k.closure(), other)
}

// HasGaps reports whether a part of k's build is not among its Sources.
func (k *Kustomization) HasGaps() bool {
	return slices.ContainsFunc(k.closure(), func(layer *Kustomization) bool { return len(layer.problems.Gaps)+len(layer.charts) > 0 })
}

// Locate returns the place of one of the kustomization's keys.
func (k *Kustomization) Locate(key string) manifest.Location {
	return k.locate(manifest.Path{key})
}
