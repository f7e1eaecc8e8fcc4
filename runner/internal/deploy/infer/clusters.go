package infer

import (
	"context"
	"path"
	"regexp"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/infer/layout"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// clusterFolder finds Flux's convention for the folder that a cluster applies as a whole.
var clusterFolder = regexp.MustCompile(`^(.*/)?clusters/[^/]+`).FindString

// startsOf makes one start of a folder's files, or one for each cluster if they hold variants of a root, such as root-dev.yaml and root-prod.yaml.
func (s *survey) startsOf(ctx context.Context, files []*file) (starts []*start) {
	startOf := func(name string, files []*file) *start {
		g := &group{name: name}
		for _, f := range files {
			g.tops = append(g.tops, s.unitOf(ctx, f, f.folder()))
		}
		return &start{group: g, partial: files[0].above != nil}
	}
	variants := s.variantsOfRoot(files)
	if len(variants) == 0 {
		return append(starts, startOf(files[0].folder(), files))
	}
	common := slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return slices.Contains(variants, f) })
	for _, f := range variants {
		starts = append(starts, startOf(f.Name, slices.Concat([]*file{f}, common)))
	}
	return starts
}

// variantsOfRoot returns the files that define the same deployer's object, if that is evidently meant. A copy that was never renamed is not.
func (s *survey) variantsOfRoot(files []*file) []*file {
	definers := map[manifest.Identity][]*file{}
	var repeated []manifest.Identity
	for _, f := range files {
		for _, object := range f.parsed.Objects {
			if id := object.Identity(); s.leads(object) && !slices.Contains(definers[id], f) {
				if definers[id] = append(definers[id], f); len(definers[id]) == 2 {
					repeated = append(repeated, id)
				}
			}
		}
	}
	if len(repeated) == 0 || slices.ContainsFunc(repeated, func(id manifest.Identity) bool { return !slices.Equal(definers[id], definers[repeated[0]]) }) {
		return nil
	}
	var names []string
	for _, f := range definers[repeated[0]] {
		names = append(names, path.Base(f.Name))
	}
	if !layout.NameVariants(names, repeated[0].Name) {
		return nil
	}
	return definers[repeated[0]]
}

// joinClusterFolders merges the starts that lie in one cluster's folder, unless they define the same deployer's object, or a bootstrap there leaves them out.
func (s *survey) joinClusterFolders(starts []*start) (joined []*start) {
	var apart []*start
	bootstraps := s.bootstrapsAmong(starts)
	for _, each := range starts {
		folder := clusterFolder(each.name)
		if own := bootstraps[folder]; own != nil && s.homeOf(each) != s.homeOf(own) {
			apart = append(apart, each)
			continue
		}
		i := slices.IndexFunc(joined, func(other *start) bool {
			return folder != "" && folder == clusterFolder(other.name) && each.partial == other.partial &&
				each.values == nil && other.values == nil && !s.sharesLeader(each.objects(), other.objects())
		})
		if i < 0 {
			joined = append(joined, each)
		} else {
			joined[i] = &start{group: &group{name: folder, tops: slices.Concat(joined[i].tops, each.tops)}, partial: each.partial}
		}
	}
	return append(joined, apart...)
}

// joinApplications makes one root of the folders of Applications that are applied by hand, as other loose
// files make one set. They stay apart if any two are alternatives, and so does an app of apps.
func (s *survey) joinApplications(ctx context.Context, roots []*start) []*start {
	isLoose := func(each *start) bool {
		return each.tops[0].Unit.Folder == "" && s.toolOf(s.leaders(each.group)[0]) == manifest.ArgoCD && !each.partial && !each.isApex() &&
			!slices.ContainsFunc(each.children(), func(applied *deploy.Applied) bool {
				return applied.Unit.Folder != "" && slices.ContainsFunc(applied.Objects(), s.leads)
			})
	}
	joined := &start{group: &group{}}
	var names []string
	var contents [][]*manifest.Object
	for _, each := range roots {
		if each.deployment.SelfApplied != nil {
			return roots // The others are more likely left over.
		}
		if isLoose(each) {
			objects := each.objects()
			for _, applied := range each.children() {
				if applied.Unit.Target.Cluster == "" {
					objects = append(objects, applied.Objects()...)
				}
			}
			joined.tops, names, contents = append(joined.tops, each.tops...), append(names, each.name), append(contents, objects)
		}
	}
	if len(names) < 2 || !layout.FitTogether(names, contents) {
		return roots
	}
	for joined.name = names[0]; joined.name != path.Dir(joined.name) && slices.ContainsFunc(names, func(name string) bool { return !source.Within(name, joined.name) }); {
		joined.name = path.Dir(joined.name)
	}
	s.follow(ctx, joined)
	return append(slices.DeleteFunc(roots, isLoose), joined)
}
