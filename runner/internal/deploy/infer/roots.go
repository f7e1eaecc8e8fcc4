package infer

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/flux"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// start is a kustomization, a chart's value set or a folder of loose files that holds deployers' objects. It is a root unless another applies it.
type start struct {
	*group
	// reach holds the real paths of the files that its deployers use: at first a forecast, and then all of them.
	reach map[string]bool
	// partial says that it lies below a kustomization that does not list it.
	partial bool
}

// leads reports whether an object applies manifests of a repository.
func (s *survey) leads(object *manifest.Object) bool {
	deployer := s.worklist.DeployerOf(object)
	return deployer != nil && deployer.Leads(object)
}

// leaders lists those of a group's units that hold objects which lead.
func (s *survey) leaders(g *group) []*deploy.Applied {
	return slices.DeleteFunc(slices.Clone(g.tops), func(top *deploy.Applied) bool { return !slices.ContainsFunc(top.Objects(), s.leads) })
}

// deployersInTemplate is a quick test that spares rendering most charts before it is known who deploys them.
var deployersInTemplate = regexp.MustCompile(`kind: *["']?(Application|ApplicationSet|Kustomization|ResourceSet|FluxInstance)\b`)

func (s *survey) findStarts(ctx context.Context, roots []*kustomize.Kustomization) (starts []*start) {
	isDeployed := func(f *file) bool { return s.classify(f).Role == Deployed }
	for _, g := range s.build(ctx, slices.DeleteFunc(slices.Clone(roots), func(k *kustomize.Kustomization) bool {
		return !isDeployed(s.fileAt(k.File())) || s.fileAt(k.File()).claimed || !slices.ContainsFunc(k.Sources(), s.leads)
	})) {
		starts = append(starts, &start{group: g})
	}
	for _, files := range byFolder(s.looseFiles()) {
		files = slices.DeleteFunc(files, func(f *file) bool { return f.Irregular || !isDeployed(f) })
		if !slices.ContainsFunc(files, func(f *file) bool { return slices.ContainsFunc(f.parsed.Objects, s.leads) }) {
			continue
		}
		starts = append(starts, s.startsOf(ctx, files)...)
	}
	charts := slices.DeleteFunc(s.freeCharts(), func(c *chart) bool {
		return s.classify(c.top).Role == Undeployed || !s.Charts.Load(c.name).Mentions(deployersInTemplate.Match)
	})
	s.render(ctx, charts)
	for _, c := range charts {
		for _, g := range c.groups {
			starts = append(starts, &start{group: g})
		}
	}
	return slices.DeleteFunc(starts, func(each *start) bool { return len(s.leaders(each.group)) == 0 })
}

func (s *survey) rootOf(each *start) *deploy.Root {
	return &deploy.Root{Applied: each.tops, File: anchorOf(s.leaders(each.group)[0]), Partial: each.partial, Apex: each.isApex()}
}

// isApex reports whether a start lies where the top of a cluster does by convention.
func (g *group) isApex() bool {
	return clusterFolder(g.name) != "" || path.Base(g.name) == flux.BootstrapName
}

// deployersObjects lists those that are written as they are applied, wherever that is.
func (s *survey) deployersObjects(starts []*start) (objects []*manifest.Object) {
	for _, each := range starts {
		objects = append(objects, each.objects()...)
	}
	for _, f := range s.looseFiles() {
		if s.classify(f).Role == Deployed {
			objects = append(objects, f.parsed.Objects...)
		}
	}
	return slices.DeleteFunc(objects, func(object *manifest.Object) bool { return !s.isOwned(object) })
}

// anchorOf returns the real path of the file that stands for a unit which nothing leads to.
func anchorOf(top *deploy.Applied) string {
	return top.Files[0].Path
}

// applies reports whether by uses one of the units of another start.
func (by *start) applies(other *start, top *deploy.Applied) bool {
	if by == other || by.isExample() {
		return false
	}
	// The value sets of a chart share its files, all but their own.
	if by.values != nil && other.values != nil && by.values.of == other.values.of {
		return by.reach[other.values.file] || other.values.example && by.reach[anchorOf(top)]
	}
	return by.reach[anchorOf(top)]
}

// uses reports whether a file is among a start's own, or among those that it leads to.
func (by *start) uses(file string) bool {
	return by.reach[file] || by.holds(file)
}

func (g *group) isExample() bool {
	return g.values != nil && g.values.example && (g.deployment == nil || g.deployment.SelfApplied == nil)
}

// isNested reports whether the others apply all of a start's deployers, save those others that it applies in turn.
func (s *survey) isNested(each *start, others []*start) bool {
	return !slices.ContainsFunc(s.leaders(each.group), func(top *deploy.Applied) bool {
		return !slices.ContainsFunc(others, func(other *start) bool {
			return other.applies(each, top) && !each.applies(other, s.leaders(other.group)[0])
		})
	})
}

// followRoots makes a group of each root that leads anywhere, with all that it leads to.
func (s *survey) followRoots(ctx context.Context, kustomizations []*kustomize.Kustomization) {
	starts := s.findStarts(ctx, kustomizations)
	if len(starts) > 0 {
		s.worklist.Around = s.deployersObjects(starts)
	}
	for _, each := range starts {
		each.reach = s.worklist.Forecast(ctx, s.rootOf(each))
	}
	roots := s.followOutermostFirst(ctx, starts)
	roots = slices.DeleteFunc(slices.Clone(roots), func(each *start) bool { return s.isNested(each, roots) })
	roots = s.joinApplications(ctx, roots)
	retired, bootstraps := make([]string, len(roots)), s.bootstrapsAmong(roots)
	for i, each := range roots {
		retired[i] = s.whyRetired(each, roots, bootstraps)
	}
	for i, each := range roots {
		if retired[i] != "" && !each.partial {
			each.partial = true // Its parent is gone, with the patches that it gave.
			s.follow(ctx, each)
		}
		s.adopt(each, retired[i])
	}
}

// followOutermostFirst follows each start that none before it applies, and returns those.
func (s *survey) followOutermostFirst(ctx context.Context, starts []*start) (roots []*start) {
	var outermost, nested, examples []*start
	for _, each := range starts {
		switch {
		case each.isExample():
			examples = append(examples, each)
		case s.isNested(each, starts):
			nested = append(nested, each)
		default:
			outermost = append(outermost, each)
		}
	}
	// A nested start is left over when patches or variables change the path that seemed to lead to it.
	for _, each := range slices.Concat(s.joinClusterFolders(outermost), examples, nested) {
		tops := slices.DeleteFunc(slices.Clone(each.tops), func(top *deploy.Applied) bool {
			return slices.ContainsFunc(roots, func(root *start) bool { return root.applies(each, top) })
		})
		if len(s.leaders(&group{tops: tops})) == 0 {
			continue
		}
		each.tops = tops
		s.follow(ctx, each)
		if s.isBootstrap(each) {
			each.partial = false
			s.follow(ctx, each)
		}
		roots = append(roots, each)
	}
	return roots
}

// isBootstrap reports whether a start leads to the very kustomization that leaves it out. It is applied by hand, once, to install that.
func (s *survey) isBootstrap(each *start) bool {
	above := s.fileAt(anchorOf(each.tops[0])).above
	return each.partial && above != nil && each.reach[above.File()]
}

func (s *survey) follow(ctx context.Context, each *start) {
	each.deployment, each.reach = s.worklist.Deploy(ctx, s.rootOf(each)), map[string]bool{}
	for _, applied := range each.children() {
		for _, path := range slices.Concat(applied.Paths(), applied.MayUse) {
			each.reach[path] = true
		}
	}
}

// adopt records a root. One that leads nowhere in this repository is left to be grouped by its layout.
func (s *survey) adopt(root *start, retired string) {
	for _, top := range s.leaders(root.group) {
		f := s.fileAt(anchorOf(top))
		if !root.isExample() && retired != "" {
			f.retired = retired
		}
		f.root = f.root || !root.isExample() && retired == ""
	}
	if len(root.reach) == 0 {
		root.deployment = nil
		return
	}
	for _, top := range root.tops {
		f := s.fileAt(anchorOf(top))
		if root.values == nil {
			f.claimed, f.retired, f.root = true, retired, retired == ""
		}
	}
	isSelfApplied := root.deployment.SelfApplied != nil
	root.whole = !root.partial && (isSelfApplied || s.isAllAskedFor(root))
	root.beside = !isSelfApplied && s.toolOf(s.leaders(root.group)[0]) == manifest.ArgoCD
	if root.values == nil {
		root.name = strings.TrimSuffix(root.name, "/"+flux.BootstrapName)
		root.id, root.reason = "cluster:"+root.name, "a root of deployers, and all that they apply"
	}
	root.inferred = false
	s.record(root.group)
}

// isAllAskedFor reports whether the run's paths take in the whole of a root's repository, or of its cluster's folder.
func (s *survey) isAllAskedFor(root *start) bool {
	if folder := clusterFolder(root.name); folder != "" && s.IsAskedFor(s.Tree.Real(folder)) {
		return true
	}
	return slices.ContainsFunc(root.children(), func(applied *deploy.Applied) bool { return s.IsAskedFor(applied.Unit.Top) })
}

// holds reports whether one of a group's tops is built from the file of this real path.
func (g *group) holds(file string) bool {
	return slices.ContainsFunc(g.tops, func(top *deploy.Applied) bool { return slices.Contains(top.Paths(), file) })
}

func (s *survey) toolOf(leader *deploy.Applied) manifest.Applier {
	objects := leader.Objects()
	return s.worklist.DeployerOf(objects[slices.IndexFunc(objects, s.leads)]).Tool()
}

func (s *survey) sharesLeader(ours, theirs []*manifest.Object) bool {
	return slices.ContainsFunc(ours, func(object *manifest.Object) bool {
		return s.leads(object) && slices.ContainsFunc(theirs, func(other *manifest.Object) bool { return other.Identity() == object.Identity() })
	})
}
