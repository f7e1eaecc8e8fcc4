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

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/crosscheck/crosscheck/runner/internal/find"
)

// vettedFS shows the library the files that were vetted, and no others.
type vettedFS struct {
	filesys.FileSystem
	stopped   func() error
	layers    map[string]*Kustomization
	resources map[string]*resourceFile
	inputs    map[string]bool
	partial   bool
}

func newVettedFS(ctx context.Context, layers []*Kustomization, partial bool) *vettedFS {
	files := &vettedFS{
		FileSystem: filesys.MakeFsOnDisk(), stopped: ctx.Err, partial: partial,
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
	// The library refuses an empty kustomization, which this may have become.
	spec.MetaData = &types.ObjectMeta{}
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
