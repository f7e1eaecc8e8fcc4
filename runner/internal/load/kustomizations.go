package load

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/render"
	"github.com/crosscheck/crosscheck/runner/internal/render/flux"
	"github.com/crosscheck/crosscheck/runner/internal/render/kustomize"
)

// readKustomizations learns which files are spoken for, and returns the kustomizations to build.
func (s *survey) readKustomizations(ctx context.Context) []*kustomize.Kustomization {
	entries := slices.Concat(s.tree.Kustomizations, s.usersOfNamedFiles(ctx))
	if len(entries) == 0 {
		return nil
	}
	defer render.Quiet()()
	var wanted []*kustomize.Kustomization
	for _, entry := range entries {
		s.met[entry.Real] = true
		folder := filepath.Dir(entry.Real)
		if s.kustomizations[folder] != nil {
			continue
		}
		if flux.IsManifest(entry.Real) {
			s.tree.Files = append(s.tree.Files, find.File{Entry: entry})
			continue
		}
		k := s.reader.Read(ctx, folder)
		s.kustomizations[folder] = k
		for _, file := range k.Files() {
			s.claimed[file] = true
		}
		if !s.Ignored(entry.Name) {
			wanted = append(wanted, k)
		}
	}
	return slices.DeleteFunc(kustomize.Roots(wanted), func(root *kustomize.Kustomization) bool { return s.taken(root.Folder) })
}

// usersOfNamedFiles finds the kustomizations above the user's paths whose patches or generator inputs lie in those paths.
// Such files mean nothing alone.
func (s *survey) usersOfNamedFiles(ctx context.Context) []find.Entry {
	var users []find.Entry
	for _, path := range s.paths {
		ancestors, _ := find.Ancestors(filepath.Dir(path))
		nearest := slices.IndexFunc(ancestors, func(folder string) bool { return find.KustomizationIn(folder) != "" })
		if nearest < 0 || find.KustomizationIn(path) != "" {
			continue
		}
		if slices.ContainsFunc(s.reader.Read(ctx, ancestors[nearest]).Inputs(), func(input string) bool { return find.Within(input, path) }) {
			file := find.KustomizationIn(ancestors[nearest])
			users = append(users, find.Entry{Name: find.Name(file), Real: file})
		}
	}
	return users
}

// build turns the roots into units. Roots and loose files that Flux deploys are judged in their cluster instead.
func (s *survey) build(ctx context.Context, roots []*kustomize.Kustomization) {
	starts := s.looseStarts()
	if len(roots)+len(starts) == 0 {
		return
	}
	defer render.Quiet()()
	outputs := parallel.Map(roots, func(root *kustomize.Kustomization) *render.Output {
		if !slices.ContainsFunc(root.Sources(), flux.IsKustomization) {
			return nil
		}
		return new(root.Build(ctx))
	})
	for i, root := range roots {
		if outputs[i] != nil {
			starts = append(starts, flux.Start{Name: find.Name(root.Folder), File: root.File(), Output: *outputs[i]})
		}
	}
	deployed := map[string]bool{}
	for _, cluster := range (flux.Repository{Reader: s.reader, Paths: s.paths, Ignored: s.Ignored}).Clusters(ctx, starts) {
		for _, file := range cluster.Output.Files {
			deployed[file] = true
		}
		s.add(&unit{name: cluster.Name, reason: "Flux Kustomizations and all that they apply", path: find.Real(cluster.Name), output: cluster.Output, isCluster: true}, s.namespace)
	}
	s.files = slices.DeleteFunc(s.files, func(file *looseFile) bool { return deployed[file.Real] })
	parallel.Times(len(roots), func(i int) {
		if deployed[roots[i].File()] {
			outputs[i] = nil
		} else if outputs[i] == nil {
			outputs[i] = new(roots[i].Build(ctx))
		}
	})
	for i, root := range roots {
		if outputs[i] != nil {
			s.add(&unit{name: find.Name(root.Folder), reason: "a kustomization that no other includes", path: root.Folder, output: *outputs[i]}, s.namespace)
		}
	}
}

// looseStarts returns the folders whose loose files hold Flux Kustomizations.
func (s *survey) looseStarts() []flux.Start {
	var starts []flux.Start
	index := map[string]int{}
	for _, file := range s.files {
		if _, found := index[file.folder()]; !found && !file.Stream && slices.ContainsFunc(file.output.Objects(), flux.IsKustomization) {
			index[file.folder()] = len(starts)
			starts = append(starts, flux.Start{Name: file.folder(), File: file.Real, Unlisted: s.kustomizationAbove(file.Real) != nil})
		}
	}
	for _, file := range s.files {
		if i, found := index[file.folder()]; found {
			starts[i].Output.Add(file.output)
		}
	}
	// One part, since a folder that defines an object twice has a duplicate.
	for i := range starts {
		starts[i].Output.Parts = [][]*manifest.Object{starts[i].Output.Objects()}
	}
	return starts
}
