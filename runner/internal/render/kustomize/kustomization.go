// Package kustomize builds kustomizations as `kustomize build` does, in process and offline.
//
// The library fetches whatever URL it is shown and has no switch against that. So every kustomization
// is read here first, and the library is given a copy with local paths only.
package kustomize

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/render"
)

const rule = "kustomize-build"

// Kustomization is a kustomization or Component, and what it refers to. All its paths are real paths.
type Kustomization struct {
	// Folder holds the kustomization, and file is the kustomization itself.
	Folder, file string
	text         string

	// spec is what the library sees: the file without the entries that findings tell of.
	spec   types.Kustomization
	origin manifest.Origin

	// amends is the kustomization of the same folder that this one adds to.
	amends *Kustomization

	includes  []*Kustomization
	resources []*resourceFile
	patches   []*patch

	// inputs are the other files that a build reads, and plugins the kustomizations that make its plugins' configuration.
	inputs  []string
	plugins []*Kustomization

	findings []manifest.Finding

	// partial says that some objects will be missing from a build, and broken that those it made would be wrong.
	partial, broken bool
}

// resourceFile is a file of manifests, which is parsed once for all the builds that use it.
type resourceFile struct {
	path   string
	parsed func() parse.Result
}

// Reader reads each file once. It is for one goroutine, but the kustomizations it returns can be built by many.
type Reader struct {
	kustomizations map[string]*Kustomization
	resources      map[string]*resourceFile
}

// NewReader returns a Reader that has read nothing.
func NewReader() *Reader {
	return &Reader{kustomizations: map[string]*Kustomization{}, resources: map[string]*resourceFile{}}
}

// Read returns the kustomization of a folder that has one.
func (r *Reader) Read(ctx context.Context, folder string) *Kustomization {
	if known := r.kustomizations[folder]; known != nil {
		return known
	}
	k := &Kustomization{Folder: folder, file: find.KustomizationIn(folder)}
	r.kustomizations[folder] = k
	// A plugin's kustomization that leads back to this one must not build it before it is vetted.
	k.broken = true
	if k.decode() {
		k.broken = r.resolve(ctx, k)
	}
	return k
}

// Amend returns the kustomization of a folder with additions, as Flux makes it. origin locates their fields.
// If the folder has no kustomization, the additions are all there is.
func (r *Reader) Amend(ctx context.Context, folder string, additions types.Kustomization, origin manifest.Origin) *Kustomization {
	k := &Kustomization{Folder: folder, file: filepath.Join(folder, "kustomization.yaml"), spec: additions, origin: origin}
	k.broken = r.resolve(ctx, k)
	if find.KustomizationIn(folder) != "" {
		k.amends = r.Read(ctx, folder)
		k.file = k.amends.file
		k.includes = slices.Insert(k.includes, 0, k.amends)
	}
	return k
}

func (r *Reader) resource(path string) *resourceFile {
	if r.resources[path] == nil {
		r.resources[path] = &resourceFile{path: path, parsed: sync.OnceValue(func() parse.Result {
			data, err := find.Read(path)
			if err != nil {
				return parse.Result{Findings: []manifest.Finding{find.Unreadable(find.Name(path), err)}}
			}
			return parse.Manifests(find.Name(path), data)
		})}
	}
	return r.resources[path]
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

// Files lists all that a build of k reads.
func (k *Kustomization) Files() []string {
	var files []string
	for _, layer := range k.closure() {
		if layer.text != "" || layer.broken {
			files = append(files, layer.file)
		}
		files = append(files, layer.inputs...)
		for _, resource := range layer.resources {
			files = append(files, resource.path)
		}
	}
	return files
}

// Inputs lists the patches, generator inputs and other files of k that are no manifests.
func (k *Kustomization) Inputs() []string {
	return k.inputs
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

// decode reads the file into spec, and reports whether there is anything to build.
func (k *Kustomization) decode() bool {
	name := find.Name(k.file)
	data, err := find.Read(k.file)
	if err != nil {
		k.findings = append(k.findings, find.Unreadable(name, err))
		return false
	}
	k.text, k.origin = string(data), fileOrigin(name)
	var value any
	if documents := parse.Documents(name, data); len(documents) > 0 {
		k.origin = documents[0]
		if value, err = documents[0].Value(); err != nil {
			k.findings = append(k.findings, documents[0].SyntaxFinding())
			return false
		}
	}
	if err := k.spec.Unmarshal(data); err != nil {
		message, remedy := render.OneLine(strings.Replace(err.Error(), "json: ", "", 1)), ""
		if strings.Contains(message, "string into Go struct field Kustomization.patches of type types.Patch") {
			message, remedy = "`patches` lists a bare file name, which kustomize 5 no longer reads", "Write each entry as `- path: FILE`."
		}
		k.report(offendingField(value, err), message, remedy)
		// The rest still tells which files are patches and which folders are bases.
		k.spec = lenientSpec(value)
	}
	return true
}

func (k *Kustomization) locate(path manifest.Path) manifest.Location {
	location := k.origin.Locate(path)
	if len(path) > 0 && path[0] == "secretGenerator" {
		location.Excerpt = ""
	}
	return location
}

func (k *Kustomization) report(path manifest.Path, message, remedy string) {
	k.findings = append(k.findings, manifest.Finding{Rule: rule, Message: message, Remedy: remedy, Location: k.locate(path)})
}

// fileOrigin is the origin of a file with nothing in it.
type fileOrigin string

func (name fileOrigin) Locate(manifest.Path) manifest.Location {
	return manifest.Location{File: string(name)}
}
