package infer

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// group is units that are applied together from outside, and all that they lead to. It gives a set for each cluster.
type group struct {
	id, name, reason string
	tops             []*deploy.Applied
	deployment       *deploy.Deployment

	// inferred says that only layout sets it apart, and open that it may lack objects in any namespace.
	inferred, open bool
	// beside says that its cluster may get other groups too, and whole that the run has met all that deployers apply there.
	beside, whole bool
	// context holds further objects that it may look up.
	context []*manifest.Object
	// examples is as in a set.
	examples map[*manifest.Delivery]string
	// judged, if set, picks the objects that the user asked about.
	judged func(*manifest.Object) bool

	// values is set for a chart, and reguess renders that again under other release names if its own is invented.
	values  *valueSet
	reguess func() []*deploy.Applied
}

// objects lists those of the tops.
func (g *group) objects() (objects []*manifest.Object) {
	for _, top := range g.tops {
		objects = append(objects, top.Objects()...)
	}
	return objects
}

// children lists the units that deployers make.
func (g *group) children() []*deploy.Applied {
	if g.deployment == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(g.deployment.Applied), func(applied *deploy.Applied) bool { return applied.Parent == nil })
}

// add follows a group that layout has made, and records it. Deployers' objects in a test or a template are not followed.
func (s *survey) add(ctx context.Context, g *group) {
	first := s.fileAt(anchorOf(g.tops[0]))
	if first.retired != "" || s.classify(first).Role != Undeployed {
		root := &deploy.Root{Applied: g.tops, File: s.nearestFile(g), Partial: first.above != nil && first.form == plain}
		g.deployment = s.worklist.Deploy(ctx, root)
		g.whole = !root.Partial && !g.open && g.values == nil && len(s.leaders(g)) > 0 && s.IsAskedFor(s.Tree.Repository(filepath.Dir(root.File)))
	} else {
		g.deployment = &deploy.Deployment{Applied: g.tops}
	}
	s.record(g)
}

// nearestFile returns the real path of a group's first file that holds a deployer's object.
func (s *survey) nearestFile(g *group) string {
	for _, top := range g.tops {
		if slices.ContainsFunc(top.Objects(), s.isFollowed) && anchorOf(top) != stdinName {
			return anchorOf(top)
		}
	}
	return s.Tree.Abs(stdinName)
}

func (s *survey) isFollowed(object *manifest.Object) bool {
	return s.worklist.DeployerOf(object) != nil
}

// record keeps a group, and claims the files that its deployers use so that they are not grouped again by layout.
func (s *survey) record(g *group) {
	s.groups = append(s.groups, g)
	for _, applied := range g.children() {
		if g.isExample() {
			doubt(applied, exampleDoubt)
			continue
		}
		for _, path := range applied.Paths() {
			s.fileAt(path).claimed = true
		}
		for _, folder := range applied.MayUse {
			s.mayBeUsed[folder] = true
		}
		for _, folder := range applied.MayGiveValues {
			s.mayGetValues[folder] = true
		}
		for _, folder := range s.foldersInValues(applied) {
			s.mayBeUsed[folder], s.mayGetValues[folder] = true, true
		}
	}
}

var (
	asksForApplications = regexp.MustCompile(`\b(repoURL|applications)["']?:`)
	relativePath        = regexp.MustCompile(`\bpath["']?: *["']?(?:\./)?(\.?\w[\w./-]*)`)
)

// foldersInValues lists the paths that a unit gives to an unseen chart which makes Applications of its values.
func (s *survey) foldersInValues(applied *deploy.Applied) (folders []string) {
	for _, supplier := range applied.Suppliers {
		if asksForApplications.MatchString(supplier.Values) {
			top := cmp.Or(applied.Unit.Top, s.Tree.Repository(filepath.Dir(anchorOf(applied.Root()))), s.Tree.Real("."))
			for _, match := range relativePath.FindAllStringSubmatch(supplier.Values, -1) {
				folders = append(folders, filepath.Join(top, match[1]))
			}
		}
	}
	return folders
}

// doubt adds to a unit's delivery, which is under construction until the survey ends.
func doubt(applied *deploy.Applied, doubts ...manifest.Doubt) {
	for _, each := range doubts {
		if !slices.Contains(applied.Delivery.Doubts, each) {
			applied.Delivery.Doubts = slices.Concat([]manifest.Doubt{each}, applied.Delivery.Doubts)
		}
	}
}

func (g *group) isUndeployed() bool {
	return len(g.tops) > 0 && g.tops[0].Delivery.IsUndeployed()
}

// asOneSet joins all the groups that are deployed. What lies outside the run's paths is only looked up.
func (s *survey) asOneSet() []*group {
	whole := &group{id: "config:" + s.Set, name: s.Set, reason: "named in the config", deployment: &deploy.Deployment{}}
	judged, seen := map[*manifest.Delivery]bool{}, map[*deploy.Applied]bool{}
	groups := []*group{whole}
	for _, g := range s.groups {
		if g.isUndeployed() {
			groups = append(groups, g)
			continue
		}
		for _, applied := range g.deployment.Applied {
			if seen[applied] {
				continue
			}
			root := applied.Root()
			seen[applied], judged[applied.Delivery] = true, s.Judged(cmp.Or(root.Unit.Folder, anchorOf(root)))
			if applied.Parent == nil && s.fileAt(anchorOf(applied)).loose == applied {
				applied.Unit.Name = s.Set
			}
			whole.deployment.Applied = append(whole.deployment.Applied, applied)
		}
	}
	whole.judged = func(object *manifest.Object) bool { return judged[object.Delivery] }
	return groups
}
