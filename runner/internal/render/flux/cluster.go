package flux

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/render"
	"github.com/crosscheck/crosscheck/runner/internal/render/kustomize"
)

// cluster is the state of following the starts of one cluster.
type cluster struct {
	Repository
	starts []Start

	// known holds the sources and ConfigMaps met so far, and followed the Kustomizations.
	known    map[key]*manifest.Object
	followed map[key]bool

	// artifacts holds the copy operations that make each ExternalArtifact.
	artifacts map[string][]any

	// waiting holds the Kustomizations whose path has not been found. An artifact that is met later may hold it.
	waiting []*manifest.Object
}

type key struct{ kind, namespace, name string }

// deployment is one Flux Kustomization whose path is in the repository.
type deployment struct {
	owner         *manifest.Object
	kustomization *kustomize.Kustomization
	output        render.Output
}

func (r Repository) newCluster(starts []Start) *cluster {
	c := &cluster{Repository: r, starts: starts, known: map[key]*manifest.Object{}, followed: map[key]bool{}, artifacts: map[string][]any{}}
	for _, start := range starts {
		c.learn(start.Output.Objects())
		c.await(start.Output.Objects())
	}
	return c
}

// firstFiles returns the files that the starts' own Kustomizations use.
func (c *cluster) firstFiles(ctx context.Context) map[string]bool {
	files := map[string]bool{}
	for _, planned := range c.plan(ctx) {
		for _, file := range planned.kustomization.Files() {
			files[file] = true
		}
	}
	return files
}

func (c *cluster) learn(objects []*manifest.Object) {
	for _, object := range objects {
		switch object.Kind {
		case "ConfigMap", "GitRepository":
			c.known[key{object.Kind, object.Namespace, object.Name}] = object
		case "ArtifactGenerator":
			for _, artifact := range list(object.Value, "spec", "artifacts") {
				c.artifacts[manifest.Text(artifact, "name")] = list(artifact, "copy")
			}
		}
	}
}

// await takes the Kustomizations among objects that are new.
func (c *cluster) await(objects []*manifest.Object) {
	for _, object := range objects {
		if id := (key{manifest.Text(object.Value, "spec", "path"), object.Namespace, object.Name}); IsKustomization(object) && !c.followed[id] {
			c.followed[id] = true
			c.waiting = append(c.waiting, object)
		}
	}
}

// plan prepares the waiting Kustomizations whose path can be found.
func (c *cluster) plan(ctx context.Context) []*deployment {
	var planned []*deployment
	c.waiting = slices.DeleteFunc(c.waiting, func(owner *manifest.Object) bool {
		folder := c.folderOf(owner)
		if folder != "" {
			amended := c.Reader.Amend(ctx, folder, c.additions(ctx, owner, folder), specOrigin{owner})
			planned = append(planned, &deployment{owner: owner, kustomization: amended})
		}
		return folder != ""
	})
	return planned
}

// maxLevels stops a Kustomization that applies itself under an ever longer name.
const maxLevels = 20

func (c *cluster) deploy(ctx context.Context) render.Output {
	var all []*deployment
	for range maxLevels {
		level := c.plan(ctx)
		if len(level) == 0 {
			break
		}
		parallel.Times(len(level), func(i int) { level[i].output = level[i].kustomization.Build(ctx) })
		all = append(all, level...)
		for _, built := range level {
			c.learn(built.output.Objects())
		}
		for _, built := range level {
			children := slices.DeleteFunc(built.output.Objects(), func(object *manifest.Object) bool { return !IsKustomization(object) })
			c.await(c.variablesOf(built.owner).substituteAll(children))
		}
	}
	var output render.Output
	for _, built := range all {
		objects := c.variablesOf(built.owner).substituteAll(built.output.Objects())
		built.output.Parts = [][]*manifest.Object{objects}
		built.output.Incomplete = built.output.Incomplete || slices.ContainsFunc(objects, hasUnknownIdentity)
		output.Add(built.output)
	}
	for _, start := range c.starts {
		// A bootstrapped cluster applies its own start.
		if !slices.Contains(output.Files, start.File) {
			output.Add(start.Output)
		}
	}
	output.Incomplete = output.Incomplete || len(c.waiting) > 0
	if !output.Incomplete {
		markFollowed(output.Objects())
	}
	return output
}

// markFollowed tells the reference rules that the Kustomizations among objects supply nothing beyond the set.
func markFollowed(objects []*manifest.Object) {
	for _, object := range objects {
		metadata, _ := object.Value["metadata"].(map[string]any)
		if !IsKustomization(object) || metadata == nil {
			continue
		}
		if metadata["annotations"] == nil {
			metadata["annotations"] = map[string]any{}
		}
		if annotations, isMap := metadata["annotations"].(map[string]any); isMap {
			annotations["crosscheck/followed"] = "true"
		}
	}
}

func list(value any, path ...any) []any {
	found, _ := manifest.Path(path).Lookup(value).([]any)
	return found
}
