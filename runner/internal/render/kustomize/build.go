package kustomize

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/render"
)

// Build gives the objects of k. It leaves out what cannot be read or fetched, and says so.
func (k *Kustomization) Build(ctx context.Context) render.Output {
	output := render.Output{Files: k.Files()}
	layers := k.closure()
	broken := false
	for _, layer := range layers {
		output.Findings = append(output.Findings, layer.findings...)
		output.Incomplete = output.Incomplete || layer.partial || layer.broken
		broken = broken || layer.broken
		for _, resource := range layer.resources {
			parsed := render.FromParsed(resource.parsed())
			parsed.Parts = nil
			output.Add(parsed)
		}
	}
	if broken {
		return output
	}
	partial := output.Incomplete
	var objects []*manifest.Object
	err := render.Guard(ctx, func() error {
		built, err := run(newVettedFS(ctx, layers, partial), layers)
		if err == nil {
			objects, err = k.objectsOf(built)
		}
		return err
	})
	switch {
	case err == nil:
		output.Parts = [][]*manifest.Object{objects}
	case !partial:
		// Otherwise it most likely fails for want of what was left out, which has its finding.
		output.Fail(k.explain(err))
	}
	return output
}

// schemaLock guards the library's one OpenAPI schema, which it loads on first use and lets a kustomization replace.
var (
	schemaLock   sync.RWMutex
	schemaLoaded bool
)

func run(files filesys.FileSystem, layers []*Kustomization) (resmap.ResMap, error) {
	ownSchema := slices.ContainsFunc(layers, func(k *Kustomization) bool { return len(k.spec.OpenAPI) > 0 })
	merges := slices.ContainsFunc(layers, func(k *Kustomization) bool { return len(k.patches)+len(k.spec.Transformers)+len(k.spec.Validators) > 0 })
	if ownSchema {
		schemaLock.Lock()
		defer schemaLock.Unlock()
		schemaLoaded = false
		openapi.ResetOpenAPI()
		defer openapi.ResetOpenAPI()
	} else {
		shareSchema(merges)
		defer schemaLock.RUnlock()
	}
	options := krusty.MakeDefaultOptions()
	// Flux has no such restriction, and Argo CD is often set up without it.
	options.LoadRestrictions = types.LoadRestrictionsNone
	return krusty.MakeKustomizer(options).Run(files, layers[0].Folder)
}

// shareSchema takes the read lock, having loaded the schema if it is needed.
func shareSchema(needed bool) {
	for schemaLock.RLock(); needed && !schemaLoaded; schemaLock.RLock() {
		schemaLock.RUnlock()
		schemaLock.Lock()
		openapi.Schema()
		schemaLoaded = true
		schemaLock.Unlock()
	}
}

func (k *Kustomization) objectsOf(built resmap.ResMap) ([]*manifest.Object, error) {
	objects := make([]*manifest.Object, 0, built.Size())
	lineages := sync.OnceValue(func() []lineage { return k.lineages(nil) })
	for _, item := range built.Resources() {
		value, err := valueOf(item)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", item.CurId(), err)
		}
		object := manifest.NewObject(value, nil)
		ref := object.Ref
		object.Origin = origin{ref: ref, value: value, lineage: sync.OnceValue(func() lineage { return k.likeliest(lineages(), ref) })}
		objects = append(objects, object)
	}
	return objects, nil
}

// valueOf gives what kubectl reads from the output, which is not what it would from the input: to kustomize, `yes` is a string.
func valueOf(item *resource.Resource) (value map[string]any, err error) {
	fields, err := item.Map()
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(fields)
	if err != nil {
		return nil, errors.New("it has a key that is not a string, which must be quoted")
	}
	err = kjson.Unmarshal(data, &value)
	return value, err
}
