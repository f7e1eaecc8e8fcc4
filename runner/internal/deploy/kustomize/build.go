package kustomize

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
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
	layers := k.closure()
	var outputs []deploy.Output
	for _, layer := range layers {
		own := layer.problems
		for _, path := range layer.parts() {
			own.Files = append(own.Files, deploy.File{Path: path, Part: true})
		}
		outputs = append(outputs, own)
		for _, resource := range layer.resources {
			outputs = append(outputs, resource.output())
		}
	}
	output := deploy.Join(outputs...)
	output.Parts = nil
	if slices.ContainsFunc(layers, func(layer *Kustomization) bool { return layer.broken }) {
		output.Miss(manifest.AnyNamespace)
		return output
	}

	attempt, doubt := whole, ""
	if len(output.Unseen) > 0 {
		attempt = aimed
	}
	if i := slices.IndexFunc(layers, func(layer *Kustomization) bool { return layer.doubt != "" }); i >= 0 {
		doubt = layers[i].doubt
	}
	objects, err := k.build(ctx, layers, attempt)
	if err != nil && attempt == aimed {
		objects, err = k.build(ctx, layers, bare)
		doubt = "the build lacks some objects, and so its replacements and merges were left out"
	}
	switch {
	case err == nil && doubt == "":
		output.Parts = [][]*manifest.Object{objects}
	case err == nil:
		output = deploy.Join(output, deploy.Output{Parts: [][]*manifest.Object{objects}}.Doubted(doubt))
	case attempt == whole:
		output.Fail(k.explain(err))
	case len(output.Findings) == 0:
		// Otherwise it most likely fails for want of what was left out, which has its finding.
		output.Fail(k.explain(err).Doubted(manifest.Doubt{Why: "part of the build is not at hand"}))
	}
	return output
}

func (k *Kustomization) build(ctx context.Context, layers []*Kustomization, attempt attempt) ([]*manifest.Object, error) {
	request, err := k.request(layers, attempt)
	if err != nil {
		return nil, err
	}
	response, err := worker.Job.Do(ctx, k.reader.Sandbox, request)
	if err != nil {
		return nil, err
	}
	if response.Failure != "" {
		return nil, errors.New(response.Failure)
	}
	objects := make([]*manifest.Object, len(response.Objects))
	lineages := sync.OnceValue(k.lineagesByMark)
	for i, data := range response.Objects {
		var value map[string]any
		if err := kjson.Unmarshal(data, &value); err != nil {
			return nil, err
		}
		mark := takeMark(value)
		objects[i] = manifest.NewObject(value, nil)
		ref := objects[i].Ref
		objects[i].Origin = origin{ref: ref, value: value, lineage: sync.OnceValue(func() lineage { return k.lineageOf(lineages(), mark, ref) })}
	}
	return objects, nil
}
