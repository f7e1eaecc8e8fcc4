package kustomize

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/crosscheck/crosscheck/runner/internal/find"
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
	for _, item := range built.Resources() {
		// A patch can overwrite the note of origin. The object is then sought by name.
		source, _ := item.GetOrigin()
		if err := item.SetOrigin(nil); err != nil {
			return nil, err
		}
		var value map[string]any
		data, err := item.MarshalJSON()
		if err == nil {
			err = kjson.Unmarshal(data, &value)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", item.CurId(), err)
		}
		object := manifest.NewObject(value, nil)
		object.Origin = newOrigin(k, object, *cmp.Or(source, &resource.Origin{}))
		objects = append(objects, object)
	}
	return objects, nil
}

// vettedFS shows the library the files that were vetted, and no others.
type vettedFS struct {
	filesys.FileSystem
	stopped   func() error
	layers    map[string]*Kustomization
	root      *Kustomization
	resources map[string]*resourceFile
	inputs    map[string]bool
	partial   bool
}

func newVettedFS(ctx context.Context, layers []*Kustomization, partial bool) *vettedFS {
	files := &vettedFS{
		FileSystem: filesys.MakeFsOnDisk(), stopped: ctx.Err, root: layers[0], partial: partial,
		layers: map[string]*Kustomization{}, resources: map[string]*resourceFile{}, inputs: map[string]bool{},
	}
	for _, layer := range slices.Backward(layers) {
		files.layers[layer.file] = layer
		for _, resource := range layer.resources {
			files.resources[resource.path] = resource
		}
		for _, input := range layer.inputs {
			files.inputs[input] = true
		}
	}
	return files
}

func (f *vettedFS) ReadFile(path string) ([]byte, error) {
	if err := f.stopped(); err != nil {
		return nil, err
	}
	if layer := f.layers[path]; layer != nil {
		return json.Marshal(f.specOf(layer))
	}
	if _, err := os.Lstat(path); err == nil && find.IsKustomization(path) && f.layers[find.KustomizationIn(filepath.Dir(path))] != nil {
		return nil, nil // The library objects to a second kustomization file.
	}
	if f.resources[path] == nil && !f.inputs[path] {
		path = find.Real(path)
	}
	switch resource := f.resources[path]; {
	case resource != nil && len(resource.parsed().Findings) > 0:
		return readablePart(resource)
	case resource != nil || f.inputs[path]:
		return find.Read(path)
	}
	return nil, fs.ErrNotExist
}

// readablePart stands in for a file with mistakes, so that its other documents are still built.
func readablePart(resource *resourceFile) ([]byte, error) {
	var data []byte
	for _, object := range resource.parsed().Objects {
		document, err := json.Marshal(object.Value)
		if err != nil {
			return nil, err
		}
		data = fmt.Appendf(data, "---\n%s\n", document)
	}
	return data, nil
}

func (f *vettedFS) specOf(k *Kustomization) types.Kustomization {
	spec := k.spec
	if k.amends != nil {
		spec = f.specOf(k.amends)
		spec.Namespace = cmp.Or(k.spec.Namespace, spec.Namespace)
		spec.NamePrefix = cmp.Or(k.spec.NamePrefix, spec.NamePrefix)
		spec.NameSuffix = cmp.Or(k.spec.NameSuffix, spec.NameSuffix)
		spec.Components = slices.Concat(spec.Components, k.spec.Components)
		spec.Patches = slices.Concat(spec.Patches, k.spec.Patches)
		spec.Images = slices.Concat(spec.Images, k.spec.Images)
		spec.Labels = slices.Concat(spec.Labels, k.spec.Labels)
	} else if f.partial {
		aimPatches(k, &spec)
	}
	// This also keeps a kustomization whose every entry was taken out from being empty.
	if k == f.root || k.partial {
		spec.BuildMetadata = append(slices.Clip(spec.BuildMetadata), types.OriginAnnotations)
	}
	return spec
}

// aimPatches gives every fragment a target, since only a fragment without one fails when its object was left out.
//
//nolint:staticcheck // Users still write the deprecated fields.
func aimPatches(k *Kustomization, spec *types.Kustomization) {
	spec.PatchesStrategicMerge, spec.Patches = nil, nil
	for _, patch := range k.patches {
		if field := patch.entry[0]; field != "patches" && field != "patchesStrategicMerge" {
			continue
		}
		text, _ := json.Marshal(patch.value) // The value came from JSON.
		own := &types.Selector{ResId: resid.NewResId(resid.Gvk{Kind: patch.ref().Kind}, patch.ref().Name)}
		spec.Patches = append(spec.Patches, types.Patch{Patch: string(text), Target: cmp.Or(patch.target, own)})
	}
}
