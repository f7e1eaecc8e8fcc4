package infer

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/flux"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// whyRetired says why a start that nothing applies is no root all the same, or returns "".
func (s *survey) whyRetired(each *start, roots []*start, bootstraps map[string]*start) string {
	top := s.leaders(each.group)[0]
	f, tool := s.fileAt(anchorOf(top)), s.toolOf(top)
	if each.deployment.SelfApplied != nil || f.named || f.configured {
		return ""
	}
	// The top of a cluster is applied by hand, and a kustomization beside it may well say so in a comment.
	list, entry := s.listOf(each)
	if list != nil && slices.ContainsFunc(roots, func(other *start) bool { return other != each && other.uses(list.File()) }) {
		if commented, _ := list.CommentsOut(entry); commented {
			return s.Tree.Name(list.File()) + " has it commented out"
		}
		if each.partial && s.isLeftOut(each, roots) {
			return s.Tree.Name(list.File()) + " lists others like it, but not this"
		}
	}
	// Where its own cluster's folder has a bootstrap, other clusters are no evidence.
	if own := bootstraps[clusterFolder(each.name)]; own != nil && tool == manifest.Flux {
		if s.homeOf(each) == s.homeOf(own) {
			return ""
		}
		return notReachedFrom(own)
	}
	if s.dwarfsBootstraps(each, roots) && !isPutAside(f) {
		return ""
	}
	retired := ""
	for _, other := range roots {
		if other.deployment.SelfApplied == nil || s.toolOf(s.leaders(other.group)[0]) != tool {
			continue
		}
		if s.liesBeside(each, other) {
			return ""
		}
		retired = notReachedFrom(other)
	}
	return retired
}

func notReachedFrom(root *start) string {
	return "the root in " + root.name + " applies itself, and does not lead here"
}

// fewestToDwarf is how many units a root must lead to before it can be more than a leftover.
const fewestToDwarf = 10

// dwarfsBootstraps reports whether a start leads to over twice as many units as all the roots of its tool that apply themselves.
// Those then serve a test cluster or a single application, and say nothing of how it is deployed.
func (s *survey) dwarfsBootstraps(each *start, roots []*start) bool {
	own, theirs := len(each.children()), 0
	if own < fewestToDwarf {
		return false
	}
	for _, root := range roots {
		if root.deployment.SelfApplied != nil && s.toolOf(s.leaders(root.group)[0]) == s.toolOf(s.leaders(each.group)[0]) {
			theirs += len(root.children())
		}
	}
	return own > 2*theirs
}

// listOf returns the kustomization that would list a start's file or folder, and the entry for it. It is nil if there is none.
func (s *survey) listOf(each *start) (*kustomize.Kustomization, string) {
	f := s.fileAt(anchorOf(s.leaders(each.group)[0]))
	switch folder := filepath.Dir(f.Real); {
	case f.form == kustomization:
		return s.kustomizations[filepath.Dir(folder)], filepath.Base(folder)
	case each.partial:
		return f.above, source.Below(f.Real, f.above.Folder)
	default:
		return nil, ""
	}
}

// bootstrapsAmong finds, for each cluster's folder, the root of Flux in it that applies itself. That root says what the cluster gets.
func (s *survey) bootstrapsAmong(starts []*start) map[string]*start {
	bootstraps := map[string]*start{}
	for _, each := range starts {
		folder, top := clusterFolder(each.name), s.leaders(each.group)[0]
		// Until it is followed with its cluster, a start for another repository with the same layout may seem to apply itself too.
		isBest := bootstraps[folder] == nil || path.Base(each.name) == flux.BootstrapName
		if folder != "" && isBest && each.reach[anchorOf(top)] && s.toolOf(top) == manifest.Flux {
			bootstraps[folder] = each
		}
	}
	return bootstraps
}

// isLeftOut reports whether a start is one application that is missing from another root's list of them.
// One that leads to further deployers is more likely applied by hand.
func (s *survey) isLeftOut(each *start, roots []*start) bool {
	f := s.fileAt(anchorOf(s.leaders(each.group)[0]))
	isListOfRoot := func(root *start) bool {
		return !root.partial && root.reach[f.above.File()] || root.holds(f.above.File())
	}
	return filepath.Dir(f.Real) == f.above.Folder && slices.ContainsFunc(f.above.Sources(), s.leads) &&
		slices.ContainsFunc(roots, isListOfRoot) && len(s.leaders(&group{tops: each.children()})) == 0
}

// liesBeside reports whether a start is in the folder of a root that applies itself, or in one next to it that is evidently another cluster.
func (s *survey) liesBeside(each, root *start) bool {
	ours, theirs := s.homeOf(each), s.homeOf(root)
	if ours == theirs || clusterFolder(each.name) != "" && path.Dir(clusterFolder(each.name)) == path.Dir(clusterFolder(root.name)) {
		return true
	}
	own := slices.Concat(root.deployment.SelfApplied.Objects(), root.objects())
	return filepath.Dir(ours) == filepath.Dir(theirs) && s.sharesLeader(each.objects(), own)
}

// homeOf returns the real path of a start's folder, or of the one above for the folder that Flux's bootstrap writes.
func (s *survey) homeOf(each *start) string {
	return strings.TrimSuffix(filepath.Dir(anchorOf(s.leaders(each.group)[0])), string(filepath.Separator)+flux.BootstrapName)
}
