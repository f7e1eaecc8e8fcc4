package kustomize

import (
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// fetchedEntry is an entry of a kustomization that leads into the cache.
type fetchedEntry struct {
	at   manifest.Path
	path string
}

func remoteOf(reference string) manifest.Remote {
	if lower := strings.ToLower(reference); strings.HasPrefix(lower, "file:") || strings.HasPrefix(lower, "oci:") {
		return manifest.Remote{}
	}
	return deploy.Fetchable(manifest.Remote{Kind: manifest.RemoteBase, URL: reference})
}

// useFetched puts the way to the cache in place of each remote reference that has been fetched.
//
//nolint:staticcheck // Users still write the deprecated fields.
func (v *resolver) useFetched() {
	spec := &v.k.spec
	for field, references := range map[string]*[]string{
		"resources": &spec.Resources, "bases": &spec.Bases, "components": &spec.Components, "crds": &spec.Crds,
		"configurations": &spec.Configurations, "generators": &spec.Generators, "transformers": &spec.Transformers, "validators": &spec.Validators,
	} {
		for i := range *references {
			v.localise(&(*references)[i], field, i)
		}
	}
	for i := range spec.PatchesStrategicMerge {
		v.localise((*string)(&spec.PatchesStrategicMerge[i]), "patchesStrategicMerge", i)
	}
	for field, patches := range map[string][]types.Patch{"patches": spec.Patches, "patchesJson6902": spec.PatchesJson6902} {
		for i := range patches {
			v.localise(&patches[i].Path, field, i)
		}
	}
	for i := range spec.Replacements {
		v.localise(&spec.Replacements[i].Path, "replacements", i)
	}
	for i := range spec.ConfigMapGenerator {
		v.localiseSources(&spec.ConfigMapGenerator[i].KvPairSources, "configMapGenerator", i)
	}
	for i := range spec.SecretGenerator {
		v.localiseSources(&spec.SecretGenerator[i].KvPairSources, "secretGenerator", i)
	}
	if path := spec.OpenAPI["path"]; path != "" {
		v.localise(&path, "openapi")
		spec.OpenAPI["path"] = path
	}
	slices.SortFunc(v.k.fetched, func(a, b fetchedEntry) int { return strings.Compare(a.at.String(), b.at.String()) })
}

func (v *resolver) localiseSources(sources *types.KvPairSources, at ...any) {
	for i, entry := range sources.FileSources {
		key, path, isNamed := strings.Cut(entry, "=")
		if !isNamed {
			v.localise(&sources.FileSources[i], at...)
			continue
		}
		v.localise(&path, at...)
		sources.FileSources[i] = key + "=" + path
	}
	for i := range sources.EnvSources {
		v.localise(&sources.EnvSources[i], at...)
	}
}

func (v *resolver) localise(reference *string, at ...any) {
	if !remote.MatchString(*reference) {
		return
	}
	path := v.Cache.Find(remoteOf(*reference)).Path
	// The library takes no absolute path for a base.
	if relative, err := filepath.Rel(v.k.Folder, path); path != "" && err == nil {
		*reference, v.k.fetched = relative, append(v.k.fetched, fetchedEntry{at: at, path: v.Tree.Real(path)})
	}
}

// mayRead keeps a fetched kustomization to its own repository, and to what it asks to be fetched.
func (v *resolver) mayRead(path string) bool {
	return !v.Escapes(v.k.Folder, path) || slices.ContainsFunc(v.k.fetched, func(entry fetchedEntry) bool { return entry.path == path })
}

// askerOf returns the entry of the user's that brings in a fetched file, or nil.
func (b *building) askerOf(file string) *manifest.Fetched {
	fetched := b.reader.Cache
	for range b.layers {
		top := fetched.Top(file)
		var layer *Kustomization
		var best fetchedEntry
		for _, each := range b.layers {
			for _, entry := range each.fetched {
				isBetter := layer == nil || source.Within(b.reader.Tree.Abs(file), entry.path) && fetched.Top(each.Folder) != top
				if fetched.Top(entry.path) == top && isBetter {
					layer, best = each, entry
				}
			}
		}
		if layer == nil {
			break
		}
		if file = layer.Folder; !fetched.Holds(file) {
			return &manifest.Fetched{Location: layer.locate(best.at)}
		}
	}
	return nil
}

// attribute says of a built object where it is asked for, if it was fetched.
func (b *building) attribute(built *manifest.Object, from lineage) {
	if from.source != nil {
		built.Fetched = from.source.Fetched
	}
	if b.reader.Cache.Holds(from.file) {
		if b.askers[from.file] == nil {
			b.askers[from.file] = b.askerOf(from.file)
		}
		built.Fetched = b.askers[from.file]
	}
}
