package kustomize

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// Key tells kustomizations apart.
func (k *Kustomization) Key() string {
	return fmt.Sprint("kustomize ", k.id)
}

// Paths lists all that a build of k reads.
func (k *Kustomization) Paths() (paths []string) {
	for _, layer := range k.closure() {
		paths = append(paths, layer.parts()...)
		for _, resource := range layer.resources {
			paths = append(paths, resource.path)
		}
		for _, chart := range layer.charts {
			paths = append(paths, chart.Paths()...)
		}
	}
	return paths
}

// parts lists the files of k itself that hold no objects.
func (k *Kustomization) parts() []string {
	if k.isAddition {
		return k.inputs
	}
	return append([]string{k.file}, k.inputs...)
}

// Render gives the objects of k. It leaves out what cannot be read or fetched, and says so.
func (k *Kustomization) Render(ctx context.Context) deploy.Output {
	b := newBuilding(k)
	var outputs []deploy.Output
	for _, layer := range b.layers {
		own := layer.problems
		for _, path := range layer.parts() {
			own.Use(deploy.File{Path: path, Part: true})
		}
		outputs = append(outputs, own)
		for _, resource := range layer.resources {
			outputs = append(outputs, resource.output())
		}
	}
	return b.run(ctx, deploy.Join(append(outputs, b.inflate(ctx, k, "")...)...)).Attributed(b.askerOf)
}

// building is the work on one build.
type building struct {
	*Kustomization
	layers []*Kustomization
	// given holds the objects that a layer takes in from no file, such as those of its charts.
	given    map[*Kustomization][]*resourceFile
	inflated map[*Kustomization]bool
	// size counts the objects that go in, once it has been asked for shards.
	size int
	// askers remembers where each fetched file is asked for.
	askers map[string]*manifest.Fetched
}

func newBuilding(k *Kustomization) *building {
	return &building{Kustomization: k, layers: k.closure(), given: map[*Kustomization][]*resourceFile{}, inflated: map[*Kustomization]bool{}, askers: map[string]*manifest.Fetched{}}
}

// give adds objects to a layer.
func (b *building) give(layer *Kustomization, objects []*manifest.Object) {
	name := fmt.Sprintf("crosscheck-%d-%d.yaml", layer.id, len(b.given[layer]))
	file := &resourceFile{id: name, path: filepath.Join(layer.Folder, name), parsed: func() parse.Result { return parse.Result{Objects: objects} }}
	file.marked, b.given[layer] = file.markValues, append(b.given[layer], file)
}

// run adds the built objects to output, which holds all else that is to be said of the layers.
func (b *building) run(ctx context.Context, output deploy.Output) deploy.Output {
	output.Parts = nil
	if slices.ContainsFunc(b.layers, func(layer *Kustomization) bool { return layer.broken }) {
		output.Miss(manifest.AnyNamespace)
		return output
	}

	attempt, doubt := whole, ""
	if len(output.Suppliers) > 0 {
		attempt = aimed
	}
	if i := slices.IndexFunc(b.layers, func(layer *Kustomization) bool { return layer.doubt != "" }); i >= 0 {
		doubt = b.layers[i].doubt
	}
	objects, err := b.build(ctx, attempt)
	if err != nil && attempt == aimed {
		objects, err = b.build(ctx, bare)
		doubt = "the build lacks some objects, and so its replacements and merges were left out"
	}
	output.Aims = append(output.Aims, b.aims(objects, err == nil && attempt == whole && doubt == "")...)
	switch {
	case err == nil && doubt == "":
		output.Parts = [][]*manifest.Object{objects}
	case err == nil:
		output = deploy.Join(output, deploy.Output{Parts: [][]*manifest.Object{objects}}.Doubted(doubt))
	case attempt == whole:
		output.Fail(b.explain(err))
	case len(output.Findings) == 0:
		// Otherwise it most likely fails for want of what was left out, which has its finding.
		output.Fail(b.explain(err).Doubted(manifest.Doubt{Why: "part of the build is not at hand"}))
	}
	return output
}

// ask has the library build b in one go, without shards.
func (b *building) ask(ctx context.Context, attempt attempt) ([]map[string]any, error) {
	request, err := b.request(attempt)
	if err != nil {
		return nil, err
	}
	response, err := worker.Job.Do(ctx, b.reader.Sandbox, request)
	if err != nil {
		return nil, err
	}
	if response.Failure != "" {
		return nil, errors.New(response.Failure)
	}
	values := make([]map[string]any, len(response.Objects))
	for i, data := range response.Objects {
		if err := kjson.Unmarshal(data, &values[i]); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (b *building) build(ctx context.Context, attempt attempt) ([]*manifest.Object, error) {
	values, err := b.askInShards(ctx, attempt)
	if err != nil {
		return nil, err
	}
	objects := make([]*manifest.Object, len(values))
	lineages := sync.OnceValue(b.lineagesByMark)
	usesCache := len(b.given) > 0 || slices.ContainsFunc(b.layers, func(layer *Kustomization) bool { return len(layer.fetched) > 0 })
	for i, value := range values {
		mark := takeMark(value)
		objects[i] = manifest.NewObject(value, nil)
		ref := objects[i].Ref
		built := origin{ref: ref, value: value, lineage: sync.OnceValue(func() lineage { return b.lineageOf(lineages(), mark, ref) })}
		objects[i].Origin = built
		if len(b.given) > 0 && built.lineage().source != nil {
			objects[i] = inheritDoubts(objects[i], built.lineage().source)
		}
		if usesCache {
			b.attribute(objects[i], built.lineage())
		}
	}
	b.noteSecrets(objects)
	return objects, nil
}

// inheritDoubts returns a built object with what is uncertain about the rendered one that it was made from.
func inheritDoubts(built, source *manifest.Object) *manifest.Object {
	built.Doubts = source.Doubts
	if len(source.Unknown) > 0 {
		return deploy.WithUnknownTexts(built, deploy.HasVariable) // A patch may have moved them.
	}
	return built
}
