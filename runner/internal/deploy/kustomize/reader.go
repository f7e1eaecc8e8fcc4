package kustomize

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/directory"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Reader reads each file once. It is for one goroutine, but the kustomizations it returns can be built by many.
type Reader struct {
	*deploy.Workspace
	Files  *directory.Reader
	Charts *helm.Loader

	kustomizations map[string]*Kustomization
	resources      map[string]*resourceFile
	shardSize      int
}

// NewReader returns a Reader that has read nothing.
func NewReader(files *directory.Reader, charts *helm.Loader) *Reader {
	return &Reader{Workspace: charts.Workspace, Files: files, Charts: charts, kustomizations: map[string]*Kustomization{}, resources: map[string]*resourceFile{}, shardSize: usualShardSize}
}

func (r *Reader) add(key, folder string) *Kustomization {
	k := &Kustomization{reader: r, id: len(r.kustomizations), Folder: folder, file: FileIn(r.Tree, folder), references: map[string]string{}}
	r.kustomizations[key] = k
	return k
}

// Read returns the kustomization of a real folder that has one.
func (r *Reader) Read(ctx context.Context, folder string) *Kustomization {
	if known := r.kustomizations[folder]; known != nil {
		return known
	}
	k := r.add(folder, folder)
	// A plugin's kustomization that leads back to this one must not build it before it is vetted.
	k.origin, k.broken = fileOrigin(r.Tree.Name(k.file)), true
	if k.decode() {
		k.broken = r.resolve(ctx, k)
	}
	return k
}

// Amend returns the kustomization of a real folder with a deployer's additions, which are all there is if the folder
// has none. They replace its images and replicas of the same name. origin locates their fields in owner.
func (r *Reader) Amend(ctx context.Context, folder string, additions types.Kustomization, owner string, origin manifest.Origin) *Kustomization {
	text, _ := json.Marshal(additions) // It holds only strings and numbers.
	hasOwn := FileIn(r.Tree, folder) != ""
	if hasOwn && string(text) == "{}" {
		return r.Read(ctx, folder)
	}
	key := fmt.Sprintf("%s %s %s %s", folder, owner, origin.Locate(nil), text)
	if known := r.kustomizations[key]; known != nil {
		return known
	}
	k := r.add(key, folder)
	k.isAddition, k.spec, k.origin = true, additions, origin
	k.broken = r.resolve(ctx, k)
	if hasOwn {
		k.amends = r.Read(ctx, folder)
		k.includes = slices.Insert(k.includes, 0, k.amends)
	}
	return k
}
