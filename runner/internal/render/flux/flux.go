// Package flux follows Flux's Kustomizations through a repository, and gives what each cluster receives.
package flux

import (
	"bytes"
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/render"
	"github.com/crosscheck/crosscheck/runner/internal/render/kustomize"
)

const group = "kustomize.toolkit.fluxcd.io"

// Start is a built kustomization, or a folder of loose files, that holds Flux Kustomizations.
type Start struct {
	Name string

	// File is the real path of the kustomization, or of a loose file with a Flux Kustomization in it.
	File   string
	Output render.Output

	// Unlisted says that no kustomization lists it, so whatever settings its parent would add are unknown.
	Unlisted bool
}

// Cluster is a start and all that its Kustomizations lead to.
type Cluster struct {
	Name   string
	Output render.Output
}

// Repository is where Kustomizations' paths are sought.
type Repository struct {
	Reader *kustomize.Reader

	// Paths are the real paths that the user asked about.
	Paths []string

	// Ignored picks files and folders to leave out, by their names in reports.
	Ignored func(name string) bool
}

// IsKustomization tells Flux's Kustomization from kustomize's.
func IsKustomization(object *manifest.Object) bool {
	return object.Kind == "Kustomization" && object.Group() == group
}

// IsManifest reports whether a file that has the name of a kustomization holds a Flux Kustomization instead.
func IsManifest(path string) bool {
	data, _ := find.Read(path) // Whoever reads it in earnest reports the error.
	return bytes.Contains(data, []byte(group)) && slices.ContainsFunc(parse.File(path, data).Objects, IsKustomization)
}

// Clusters returns one for each start that leads somewhere and that no other leads to.
func (r Repository) Clusters(ctx context.Context, starts []Start) []Cluster {
	reaches := make([]map[string]bool, len(starts))
	reachedBy := map[string][]int{}
	for i, start := range starts {
		reaches[i] = map[string]bool{}
		for _, planned := range r.newCluster(start).plan(ctx, start.Output.Objects()) {
			for _, file := range planned.kustomization.Files() {
				if !reaches[i][file] {
					reaches[i][file] = true
					reachedBy[file] = append(reachedBy[file], i)
				}
			}
		}
	}
	var clusters []Cluster
	covered := map[string]bool{}
	// The second round takes starts that were thought to be reached, but by a path that patches or variables changed.
	for _, outermost := range []bool{true, false} {
		for i, start := range starts {
			nested := slices.ContainsFunc(reachedBy[start.File], func(other int) bool { return !reaches[i][starts[other].File] })
			if len(reaches[i]) == 0 || covered[start.File] || outermost && nested {
				continue
			}
			output := r.newCluster(start).deploy(ctx)
			for _, file := range output.Files {
				covered[file] = true
			}
			clusters = append(clusters, Cluster{Name: start.Name, Output: output})
		}
	}
	return clusters
}

// cluster is the state of following one start.
type cluster struct {
	Repository
	start Start

	// known holds the sources and ConfigMaps met so far, and followed the Kustomizations.
	known    map[key]*manifest.Object
	followed map[key]bool

	// artifacts holds the copy operations that make each ExternalArtifact.
	artifacts map[string][]any

	// incomplete says that some Kustomization applies what is not in the repository.
	incomplete bool
}

type key struct{ kind, namespace, name string }

// deployment is one Flux Kustomization whose path is in the repository.
type deployment struct {
	owner         *manifest.Object
	kustomization *kustomize.Kustomization
	output        render.Output
}

func (r Repository) newCluster(start Start) *cluster {
	c := &cluster{Repository: r, start: start, known: map[key]*manifest.Object{}, followed: map[key]bool{}, artifacts: map[string][]any{}}
	c.learn(start.Output.Objects())
	return c
}

func (c *cluster) learn(objects []*manifest.Object) {
	for _, object := range objects {
		switch object.Kind {
		case "ConfigMap", "GitRepository":
			c.known[key{object.Kind, object.Namespace, object.Name}] = object
		case "ArtifactGenerator":
			for _, artifact := range list(object.Value, "spec", "artifacts") {
				c.artifacts[text(artifact, "name")] = list(artifact, "copy")
			}
		}
	}
}

// plan prepares the Kustomizations among objects that have not been followed yet.
func (c *cluster) plan(ctx context.Context, objects []*manifest.Object) []*deployment {
	var planned []*deployment
	for _, object := range objects {
		id := key{text(object.Value, "spec", "path"), object.Namespace, object.Name}
		if !IsKustomization(object) || c.followed[id] {
			continue
		}
		c.followed[id] = true
		if folder := c.folderOf(object); folder != "" {
			planned = append(planned, &deployment{owner: object, kustomization: c.Reader.Amend(ctx, folder, c.additions(ctx, object, folder), specOrigin{object})})
		} else {
			c.incomplete = true
		}
	}
	return planned
}

// maxLevels stops a Kustomization that applies itself under an ever longer name.
const maxLevels = 20

func (c *cluster) deploy(ctx context.Context) render.Output {
	var all []*deployment
	level := c.plan(ctx, c.start.Output.Objects())
	for range maxLevels {
		parallel.Times(len(level), func(i int) { level[i].output = level[i].kustomization.Build(ctx) })
		all = append(all, level...)
		var found []*manifest.Object
		for _, built := range level {
			c.learn(built.output.Objects())
		}
		for _, built := range level {
			children := slices.DeleteFunc(built.output.Objects(), func(object *manifest.Object) bool { return !IsKustomization(object) })
			found = append(found, c.variablesOf(built.owner).substituteAll(children)...)
		}
		level = c.plan(ctx, found)
	}
	var output render.Output
	for _, built := range all {
		objects := c.variablesOf(built.owner).substituteAll(built.output.Objects())
		built.output.Parts = [][]*manifest.Object{objects}
		built.output.Incomplete = built.output.Incomplete || slices.ContainsFunc(objects, hasUnknownIdentity)
		output.Add(built.output)
	}
	// A bootstrapped cluster applies its own start.
	if !slices.Contains(output.Files, c.start.File) {
		output.Add(c.start.Output)
	}
	output.Incomplete = output.Incomplete || c.incomplete
	return output
}

func text(value any, path ...any) string {
	found, _ := manifest.Path(path).Lookup(value).(string)
	return found
}

func list(value any, path ...any) []any {
	found, _ := manifest.Path(path).Lookup(value).([]any)
	return found
}
