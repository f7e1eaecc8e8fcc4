package argocd

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// valuesFile is the real path and the content of a file that gives values.
type valuesFile struct {
	path string
	data []byte
}

// readFiles reads the files that an entry of valueFiles or fileParameters stands for.
func (s *appSource) readFiles(release *helm.Release, field manifest.Path, written string, mayBeMissing bool) (files []valuesFile, faults []manifest.Finding) {
	// With a chart from a Helm repository, a plain path counts from the top of that chart.
	if name := s.expand(written); s.hasChart && !s.place.Found() && !strings.HasPrefix(written, "$") && !strings.ContainsAny(name, ":*{") {
		if layer, found := release.ValuesInChart(name); found {
			files = append(files, valuesFile{filepath.Join(release.Path, name), []byte(layer.Text)})
		} else if !mayBeMissing {
			faults = append(faults, helm.NotInChart(field, written, "Argo CD cannot render it"))
		}
		return files, faults
	}
	paths, missing := s.findFiles(field, written)
	if missing != nil && !mayBeMissing {
		faults = append(faults, *missing)
	}
	for _, path := range paths {
		if data, err := s.Tree.Read(path); err != nil {
			faults = append(faults, source.Unreadable(s.Tree.Name(path), err))
			s.beside.Use(deploy.File{Path: s.Tree.Real(path), Part: true})
		} else {
			files = append(files, valuesFile{s.Tree.Real(path), data})
		}
	}
	return files, faults
}

// encrypted matches what the plugin helm-secrets has before the path of a file.
var encrypted = regexp.MustCompile(`^secrets(\+[a-z-]+://[^?]*\?|://)`)

// findFiles returns the paths that an entry of valueFiles stands for, or why Argo CD would find none.
// It returns neither for a file that cannot be had offline, which becomes a gap.
func (s *appSource) findFiles(field manifest.Path, written string) (paths []string, fault *manifest.Finding) {
	name := encrypted.ReplaceAllString(written, "")
	ref, rest, _ := strings.Cut(name, "/")
	place, lender := s.place, s.lender(ref)
	switch {
	case lender != nil:
		name = s.expand(rest)
		address := s.addressOf(s.site, manifest.Text(lender, "repoURL"), manifest.Text(lender, "targetRevision"), staticPart(name))
		place, _ = s.locate(s.site, address)
		place.Path = place.Top
	case strings.HasPrefix(ref, "$") && !strings.Contains(ref, "ARGOCD_") && !deploy.HasVariable(ref):
		return nil, &manifest.Finding{
			Rule: deploy.RuleMissingPath, Path: field, Remedy: "Correct the name, or add a source with this `ref`.",
			Message: fmt.Sprintf("no source of this Application has `ref: %s`, so Argo CD cannot find `%s`", ref[1:], written),
		}
	case strings.HasPrefix(name, "https://") || strings.HasPrefix(name, "http://"):
		place = deploy.Place{Remote: deploy.Fetchable(manifest.Remote{Kind: manifest.RemoteFile, URL: name})}
		if path := s.Cache.Find(place.Remote).Path; path != "" {
			return []string{path}, nil
		}
	case strings.Contains(name, "://"):
		place = deploy.Place{}
	default:
		if name = s.expand(name); strings.HasPrefix(name, "/") {
			place.Path = place.Top
		}
	}
	if place.Top == "" || deploy.IsUnfilled(name) {
		s.lackValues(field, written, place.Remote)
		return nil, nil
	}
	wanted := filepath.Join(place.Path, name)
	matches, _ := s.Tree.Glob(wanted)
	for _, match := range matches {
		if !s.Tree.IsFolder(match) && !s.Escapes(place.Top, s.Tree.Real(match)) {
			paths = append(paths, match)
		}
	}
	switch {
	case len(paths) > 0:
		return paths, nil
	case s.MayBeLeftOut(wanted):
		s.lackValues(field, written, manifest.Remote{})
		return nil, nil
	}
	return nil, new(s.MissingPath(field, written, wanted, "Argo CD cannot render the chart"))
}

// lender returns the source that a path's first step, such as $values, stands for, or nil.
func (s *appSource) lender(step string) any {
	for _, other := range manifest.List(s.holder.Value, "spec", "sources") {
		if ref := manifest.Text(other, "ref"); ref != "" && "$"+ref == step {
			return other
		}
	}
	return nil
}

// lackValues notes a values file that is out of sight. With the chart out of sight too, that gap stands for both.
func (s *appSource) lackValues(field manifest.Path, written string, wanted manifest.Remote) {
	if s.hasChart {
		s.doubts = append(s.doubts, manifest.Doubt{Why: "the values of `" + written + "` are not known"})
		s.beside = deploy.Join(s.beside, s.Unfetched(wanted, manifest.Gap{Kind: manifest.GapValues, What: written, Namespace: s.target.Namespace, Values: s.site.Owner.Name, Finding: manifest.Finding{
			Path: field, Message: "these values are not in this repository, so the chart is rendered without them",
		}}))
	}
}
