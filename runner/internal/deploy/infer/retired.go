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
func (s *survey) whyRetired(each *start, roots []*start) string {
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
	if i := slices.IndexFunc(roots, func(other *start) bool { return s.isBootstrapOf(each, other) }); i >= 0 {
		roots = roots[i : i+1]
	}
	retired := ""
	for _, other := range roots {
		if other.deployment.SelfApplied == nil || s.toolOf(s.leaders(other.group)[0]) != tool {
			continue
		}
		if s.liesBeside(each, other) {
			return ""
		}
		retired = "the root in " + other.name + " applies itself, and does not lead here"
	}
	return retired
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

// isBootstrapOf reports whether a root of Flux lies in the same cluster's folder as a start, and applies itself. It then says what that cluster gets.
func (s *survey) isBootstrapOf(each, root *start) bool {
	if folder := clusterFolder(each.name); folder == "" || folder != clusterFolder(root.name) {
		return false
	}
	top := s.leaders(root.group)[0]
	return root.reach[anchorOf(top)] && s.toolOf(top) == manifest.Flux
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
	if cluster := clusterFolder(each.name); ours == theirs || cluster != "" && path.Dir(cluster) == path.Dir(clusterFolder(root.name)) && !s.isBootstrapOf(each, root) {
		return true
	}
	own := slices.Concat(root.deployment.SelfApplied.Objects(), root.objects())
	return filepath.Dir(ours) == filepath.Dir(theirs) && s.sharesLeader(each.objects(), own)
}

// homeOf returns the real path of a start's folder, or of the one above for the folder that Flux's bootstrap writes.
func (s *survey) homeOf(each *start) string {
	return strings.TrimSuffix(filepath.Dir(anchorOf(s.leaders(each.group)[0])), string(filepath.Separator)+flux.BootstrapName)
}
