package infer

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// readKustomizations learns which files are spoken for, and returns the kustomizations that no other includes.
func (s *survey) readKustomizations(ctx context.Context) []*kustomize.Kustomization {
	s.addUsersOfNamedFiles(ctx)
	var deployed, all []*kustomize.Kustomization
	for _, f := range s.files {
		folder := filepath.Dir(f.Real)
		if f.form != kustomization || s.kustomizations[folder] != nil {
			continue
		}
		// Flux's Kustomization is often saved under this name too.
		if slices.ContainsFunc(s.Files.Sniff(f.File).Objects, s.leads) {
			f.form = plain
			continue
		}
		k := s.Kustomizations.Read(ctx, folder)
		s.kustomizations[folder] = k
		// A test that includes the real manifests must not be the only one to judge them.
		isReal := !isTestData(s, f)
		for _, path := range k.Inputs() {
			s.fileAt(path).part = true
		}
		for _, path := range k.Paths() {
			if other := s.fileAt(path); other != f && (isReal || isTestData(s, other)) {
				other.listed = true
			}
		}
		if f.ignored || s.isTaken(f) {
			continue
		}
		all = append(all, k)
		if isReal {
			deployed = append(deployed, k)
		}
	}
	roots := kustomize.Roots(deployed)
	for _, k := range kustomize.Roots(all) {
		if isTestData(s, s.fileAt(k.File())) {
			roots = append(roots, k)
		}
	}
	return roots
}

// addUsersOfNamedFiles finds the kustomizations above the user's paths whose patches or generator inputs lie in those paths.
// Such files mean nothing alone.
func (s *survey) addUsersOfNamedFiles(ctx context.Context) {
	for _, path := range s.Paths {
		path = s.Tree.Real(path)
		ancestors, _ := s.Tree.Ancestors(filepath.Dir(path))
		nearest := slices.IndexFunc(ancestors, func(folder string) bool { return kustomize.FileIn(s.Tree, folder) != "" })
		if nearest < 0 || kustomize.FileIn(s.Tree, path) != "" {
			continue
		}
		k := s.Kustomizations.Read(ctx, ancestors[nearest])
		if f := s.fileAt(k.File()); f.form != kustomization && slices.ContainsFunc(k.Inputs(), func(input string) bool { return source.Within(input, path) }) {
			f.form, f.named, f.ignored = kustomization, true, s.Ignores(f.Real)
			s.files = append(s.files, f)
		}
	}
}

// kustomizationsAbove returns a way to find the kustomization that is nearest at or above a real folder, or nil.
func (s *survey) kustomizationsAbove() func(folder string) *kustomize.Kustomization {
	known := map[string]*kustomize.Kustomization{}
	var above func(folder string) *kustomize.Kustomization
	above = func(folder string) *kustomize.Kustomization {
		k, found := known[folder]
		if parent := filepath.Dir(folder); !found && len(s.kustomizations) > 0 {
			if k = s.kustomizations[folder]; k == nil && parent != folder {
				k = above(parent)
			}
			known[folder] = k
		}
		return k
	}
	return above
}

// build returns a group for each kustomization.
func (s *survey) build(ctx context.Context, roots []*kustomize.Kustomization) []*group {
	built := parallel.Map(roots, func(k *kustomize.Kustomization) *deploy.Applied {
		return s.worklist.Apply(ctx, &deploy.Unit{Name: s.Tree.Name(k.Folder), Source: k, Folder: k.Folder})
	})
	groups := make([]*group, len(roots))
	for i, applied := range built {
		groups[i] = &group{
			id: "kustomization:" + applied.Unit.Name, name: applied.Unit.Name, reason: "a kustomization that no other includes",
			inferred: true, tops: []*deploy.Applied{applied},
		}
	}
	return groups
}

// groupKustomizations makes a set of each root that no deployer has.
func (s *survey) groupKustomizations(ctx context.Context, roots []*kustomize.Kustomization) {
	free := slices.DeleteFunc(slices.Clone(roots), func(k *kustomize.Kustomization) bool { return s.fileAt(k.File()).claimed })
	for _, g := range s.build(ctx, free) {
		s.add(ctx, g)
	}
}
