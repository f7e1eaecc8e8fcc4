package deploy

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Deployer finds the units that an object asks for. Adding one to a Worklist is all that it takes to follow a further tool.
type Deployer interface {
	// Tool names it.
	Tool() manifest.Applier
	// Owns reports whether the object is one of the tool's own, such as a source or a project.
	Owns(object *manifest.Object) bool
	// Follows reports whether the object asks for anything to be applied.
	Follows(object *manifest.Object) bool
	// Leads reports whether it applies manifests of a repository, and so may stand at the top of a cluster.
	Leads(object *manifest.Object) bool
	// Follow returns the units. What cannot be had or is wrong is a unit too, whose Source is Ready with the gap or finding.
	Follow(ctx context.Context, site Site) []*Unit
}

// Worklist renders units and follows their objects until nothing is left. Only Apply is safe for concurrent use.
type Worklist struct {
	Deployers []Deployer
	Tree      *source.Tree
	// Cache may be nil.
	Cache *cache.Cache
	// Namespace is for the objects of units that have none.
	Namespace string
	// Around holds the deployers' objects from the whole repository that need no deployer to be rendered.
	Around      []*manifest.Object
	peersAround parallel.Memo[string, *Peers]

	// rendered is keyed by Source.Key.
	rendered parallel.Memo[string, Output]
}

// Root is what is applied to a cluster from outside, such as by hand or by a bootstrap.
type Root struct {
	Applied []*Applied
	// File is the real path of one of its files, near which its deployers' paths are sought.
	File string
	// Partial says that a parent which is not known may change it, such as by giving it variables.
	Partial bool
	// Apex says that it lies where a bootstrap puts the top of a cluster, so that nothing outside the run's paths applies it.
	Apex bool
}

// Deployment is a root and all that it leads to.
type Deployment struct {
	// Applied lists the units, each after its parent. It leaves out those of the root that another applies again.
	Applied []*Applied
	// SelfApplied is the unit that applies the root's deployers again, as after a bootstrap, or nil.
	SelfApplied *Applied
}

// The limits on following, for units that make themselves anew under ever other names.
const (
	maxDepth  = 20
	maxUnits  = 20_000
	maxPasses = 8
)

// Apply renders a unit that nothing leads to.
func (w *Worklist) Apply(ctx context.Context, unit *Unit) *Applied {
	return w.deliver(unit, w.render(ctx, unit.Source), nil, nil)
}

func (w *Worklist) render(ctx context.Context, source Source) Output {
	key := source.Key()
	if key == "" {
		return source.Render(ctx)
	}
	return w.rendered.Get(key, func() Output { return source.Render(ctx) })
}

// DeployerOf returns the deployer that follows an object, or nil.
func (w *Worklist) DeployerOf(object *manifest.Object) Deployer {
	for _, deployer := range w.Deployers {
		if deployer.Follows(object) {
			return deployer
		}
	}
	return nil
}

// Deploy follows a root to its end.
//
// A deployer may look up an object that is rendered only later, such as a ConfigMap of variables. As in a cluster,
// the work is then done again with what is known by now, until it settles. Sources that stay the same are rendered once.
func (w *Worklist) Deploy(ctx context.Context, root *Root) *Deployment {
	var last *pass
	for count := 1; ; count++ {
		current := &pass{Worklist: w, root: root, earlier: last, final: count == maxPasses}
		finished := current.run(ctx)
		if !finished && last != nil {
			// What the late units gave last time is still the best guess.
			current.known.applied = append(current.known.applied, slices.DeleteFunc(last.known.applied, func(a *Applied) bool { return !a.Unit.Late })...)
		}
		current.earlier, current.answers = nil, nil
		if current.final || ctx.Err() != nil || finished && current.settled() {
			return current.deployment()
		}
		last = current
	}
}

// Forecast returns the real paths of the files that a root's own deployers would use. It renders nothing.
func (w *Worklist) Forecast(ctx context.Context, root *Root) map[string]bool {
	current := &pass{Worklist: w, root: root, final: true, forecast: true}
	current.run(ctx)
	files := map[string]bool{}
	for _, applied := range current.known.applied {
		if applied.Parent == nil {
			continue
		}
		for _, file := range applied.Files {
			files[file.Path] = true
		}
	}
	return files
}
