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

// joinClusterFolders makes one of the starts in a cluster's folder, unless they define the same object.
func (s *survey) joinClusterFolders(starts []*start) (joined []*start) {
	for _, each := range starts {
		folder := clusterFolder(each.name)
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
	return joined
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
