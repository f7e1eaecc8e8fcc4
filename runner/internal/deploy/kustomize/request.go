package kustomize

import (
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize/worker"
)

// attempt says how much of its kustomizations a build keeps.
type attempt int

const (
	whole attempt = iota
	// aimed gives every patch a target, so that a patch for an object which is not at hand does not fail the build.
	aimed
	// bare also leaves out replacements, merges and all else that fails when an object is not at hand.
	bare
)

// request shows the library the files that were vetted, and no others.
func (b *building) request(attempt attempt) (worker.Request, error) {
	k, layers := b.Kustomization, b.layers
	request := worker.Request{Folder: k.Folder, Files: map[string][]byte{}, Folders: map[string]string{k.Folder: k.Folder}}
	texts := map[string][]byte{}
	for _, layer := range layers {
		for _, resource := range layer.resources {
			texts[resource.path] = resource.marked()
		}
	}
	// Backward, so that an addition stands in for the kustomization that it amends.
	for _, layer := range slices.Backward(layers) {
		request.OwnSchema = request.OwnSchema || len(layer.spec.OpenAPI) > 0
		for spelt, path := range layer.references {
			text, isResource := texts[path]
			if !isResource && k.reader.Tree.IsFolder(path) {
				request.Folders[spelt] = path
				continue
			}
			if !isResource || slices.Contains(layer.inputs, path) {
				var err error
				if text, err = k.reader.Tree.Read(path); err != nil {
					return request, err
				}
			}
			request.Files[spelt] = text
		}
		for _, file := range b.given[layer] {
			request.Files[file.path] = file.marked()
		}
		spec, err := json.Marshal(b.specFor(layer, attempt))
		if err != nil {
			return request, err
		}
		request.Files[filepath.Join(layer.Folder, fileNames[0])] = spec
	}
	return request, nil
}

func (b *building) specFor(k *Kustomization, attempt attempt) types.Kustomization {
	spec := k.spec
	for _, file := range b.given[k] {
		spec.Resources = append(slices.Clip(spec.Resources), filepath.Base(file.path))
	}
	if attempt != whole {
		k.aimPatches(&spec)
	}
	if k.amends != nil {
		spec = amended(b.specFor(k.amends, attempt), spec)
	} else {
		k.markGenerators(&spec)
	}
	if attempt == bare {
		needsOther := func(generator types.GeneratorArgs) bool {
			return generator.Behavior == "merge" || generator.Behavior == "replace"
		}
		spec.Replacements, spec.Vars, spec.Replicas, spec.Transformers = nil, nil, nil, nil //nolint:staticcheck // Users still write the deprecated fields.
		spec.ConfigMapGenerator = slices.DeleteFunc(spec.ConfigMapGenerator, func(each types.ConfigMapArgs) bool { return needsOther(each.GeneratorArgs) })
		spec.SecretGenerator = slices.DeleteFunc(spec.SecretGenerator, func(each types.SecretArgs) bool { return needsOther(each.GeneratorArgs) })
	}
	// The library refuses an empty kustomization, which this may have become.
	spec.MetaData = &types.ObjectMeta{}
	return spec
}

// amended returns a kustomization with what a deployer adds to it.
func amended(spec, additions types.Kustomization) types.Kustomization {
	spec.Namespace = cmp.Or(additions.Namespace, spec.Namespace)
	spec.NamePrefix = cmp.Or(additions.NamePrefix, spec.NamePrefix)
	spec.NameSuffix = cmp.Or(additions.NameSuffix, spec.NameSuffix)
	spec.Components = slices.Concat(spec.Components, additions.Components)
	spec.Patches = slices.Concat(spec.Patches, additions.Patches)
	spec.Labels = slices.Concat(spec.Labels, additions.Labels)
	spec.Images = replaced(spec.Images, additions.Images, func(image types.Image) string { return image.Name })
	spec.Replicas = replaced(spec.Replicas, additions.Replicas, func(replica types.Replica) string { return replica.Name })
	if len(additions.CommonAnnotations) > 0 {
		own := spec.CommonAnnotations
		spec.CommonAnnotations = map[string]string{}
		maps.Copy(spec.CommonAnnotations, own)
		maps.Copy(spec.CommonAnnotations, additions.CommonAnnotations)
	}
	return spec
}

// replaced puts each addition in the place of the entry of its name, or else at the end.
func replaced[Entry any](entries, additions []Entry, name func(Entry) string) []Entry {
	entries = slices.Clone(entries)
	for _, addition := range additions {
		if i := slices.IndexFunc(entries, func(entry Entry) bool { return name(entry) == name(addition) }); i >= 0 {
			entries[i] = addition
		} else {
			entries = append(entries, addition)
		}
	}
	return entries
}

// aimPatches gives every fragment a target, since only a fragment without one fails when its object was left out.
//
//nolint:staticcheck // Users still write the deprecated fields.
func (k *Kustomization) aimPatches(spec *types.Kustomization) {
	spec.PatchesStrategicMerge, spec.Patches = nil, nil
	for _, patch := range k.patches {
		if field := patch.entry[0]; field != "patches" && field != "patchesStrategicMerge" {
			continue
		}
		text, _ := json.Marshal(patch.value) // The value came from JSON.
		own := &types.Selector{ResId: resid.NewResId(resid.Gvk{Kind: patch.ref.Kind}, patch.ref.Name)}
		spec.Patches = append(spec.Patches, types.Patch{Patch: string(text), Target: cmp.Or(patch.target, own), Options: patch.options})
	}
}

func (k *Kustomization) markGenerators(spec *types.Kustomization) {
	mark := func(generator *types.GeneratorArgs, kind string, index int) {
		options := *cmp.Or(generator.Options, &types.GeneratorOptions{})
		annotations := map[string]string{markKey: k.generatorMark(kind, index)}
		maps.Copy(annotations, options.Annotations)
		options.Annotations, generator.Options = annotations, &options
	}
	spec.ConfigMapGenerator, spec.SecretGenerator = slices.Clone(spec.ConfigMapGenerator), slices.Clone(spec.SecretGenerator)
	for i := range spec.ConfigMapGenerator {
		mark(&spec.ConfigMapGenerator[i].GeneratorArgs, "ConfigMap", i)
	}
	for i := range spec.SecretGenerator {
		mark(&spec.SecretGenerator[i].GeneratorArgs, "Secret", i)
	}
}
