package deploy

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// pass is one attempt at following a root.
type pass struct {
	*Worklist
	root            *Root
	earlier         *pass
	final, forecast bool

	known        inventory
	lookups      []lookup
	asked        map[query]bool
	answers      map[query][]*manifest.Object
	peers        map[query]*Peers
	answeredUpTo int
	// followed holds the objects that a deployer has been shown. seeds maps each such object of the root to the version that it was shown.
	followed map[placedIdentity][]*manifest.Object
	seeds    map[*manifest.Object]*manifest.Object

	pending, late []request
}

type placedIdentity struct {
	cluster string
	manifest.Identity
}

// request is a unit that waits to be rendered.
type request struct {
	unit   *Unit
	parent *Applied
	owner  *manifest.Object
}

// run stops before it renders the late units if another pass is due anyway, since that pass may ask for different ones.
func (p *pass) run(ctx context.Context) (finished bool) {
	p.asked = map[query]bool{}
	p.followed, p.seeds = map[placedIdentity][]*manifest.Object{}, map[*manifest.Object]*manifest.Object{}
	for batch := p.root.Applied; len(batch) > 0 && ctx.Err() == nil; {
		p.known.applied = append(p.known.applied, batch...)
		for _, applied := range batch {
			p.follow(ctx, applied)
		}
		requests := p.pending
		p.pending = nil
		if len(requests) == 0 {
			if len(p.late) > 0 && !p.final && !p.settled() {
				return false
			}
			requests, p.late = p.late, nil
		}
		batch = parallel.Map(requests, func(r request) *Applied { return p.apply(ctx, r) })
	}
	return true
}

func (p *pass) apply(ctx context.Context, r request) *Applied {
	if _, isReady := r.unit.Source.(Ready); p.forecast && !isReady {
		applied := &Applied{Unit: r.unit, Parent: r.parent, Delivery: &manifest.Delivery{}}
		for _, path := range r.unit.Source.Paths() {
			applied.Files = append(applied.Files, File{Path: path})
		}
		return applied
	}
	return p.deliver(r.unit, p.render(ctx, r.unit.Source), r.parent, r.owner)
}

func (p *pass) follow(ctx context.Context, applied *Applied) {
	p.request(applied.Units, applied, nil)
	for _, part := range applied.Parts {
		for _, object := range part {
			deployer := p.DeployerOf(object)
			if deployer == nil {
				continue
			}
			if applied.Parent == nil {
				p.seeds[object] = p.earlier.reapplied(applied, object)
				object = p.seeds[object]
			}
			if p.isNew(applied.Unit.Target.Cluster, object) {
				p.request(p.unitsOf(ctx, deployer, Site{Owner: object, Parent: applied, pass: p}), applied, object)
			}
		}
	}
}

// isNew is false for an object whose name and spec have been followed already. This ends cycles.
func (p *pass) isNew(cluster string, object *manifest.Object) bool {
	id := placedIdentity{cluster, object.Identity()}
	if slices.ContainsFunc(p.followed[id], func(other *manifest.Object) bool { return reflect.DeepEqual(other.Value["spec"], object.Value["spec"]) }) {
		return false
	}
	p.followed[id] = append(p.followed[id], object)
	return true
}

func (p *pass) unitsOf(ctx context.Context, deployer Deployer, site Site) []*Unit {
	depth := 0
	for above := site.Parent; above != nil; above = above.Parent {
		depth++
	}
	if depth <= maxDepth && len(p.known.applied)+len(p.pending)+len(p.late) < maxUnits {
		return deployer.Follow(ctx, site)
	}
	return site.Gives(Lacking(manifest.Gap{Kind: manifest.GapSource, What: site.Owner.String(), Finding: manifest.Finding{
		Message: fmt.Sprintf("it is not followed, since it lies past the limit of %d levels or %d units", maxDepth, maxUnits),
		Remedy:  "Look for a unit that applies itself under a new name each time.",
	}}))
}

func (p *pass) request(units []*Unit, parent *Applied, owner *manifest.Object) {
	for _, unit := range units {
		if unit.Late {
			p.late = append(p.late, request{unit, parent, owner})
		} else {
			p.pending = append(p.pending, request{unit, parent, owner})
		}
	}
}

// settled reports whether every look-up of this pass would get the same answer now, so that no further pass is needed.
func (p *pass) settled() bool {
	for _, asked := range p.lookups {
		if !slices.EqualFunc(asked.answer, p.find(asked.query), isSame) {
			return false
		}
	}
	for _, applied := range p.root.Applied {
		for _, object := range applied.Objects() {
			if seed := p.seeds[object]; seed != nil && p.successor(applied) != nil && !isSame(seed, p.reapplied(applied, object)) {
				return false
			}
		}
	}
	return true
}

func isSame(a, b *manifest.Object) bool {
	return a.Ref == b.Ref && reflect.DeepEqual(a.Value, b.Value)
}

// successor returns the deployer's unit that applies the same files as a unit of the root, as after a bootstrap, or nil.
func (p *pass) successor(first *Applied) *Applied {
	if len(first.Files) == 0 {
		return nil
	}
	for _, user := range p.known.usersOf(first.Files[0].Path) {
		// One chart can give quite different objects with other values, so the two must also share a deployer's object.
		if !first.Files[0].Part || p.sharesDeployer(first, user) {
			return user
		}
	}
	return nil
}

func (p *pass) sharesDeployer(a, b *Applied) bool {
	theirs := b.Objects()
	return slices.ContainsFunc(a.Objects(), func(object *manifest.Object) bool {
		return p.DeployerOf(object) != nil && slices.ContainsFunc(theirs, func(other *manifest.Object) bool { return isNamesake(object, other) })
	})
}

func isNamesake(a, b *manifest.Object) bool {
	return a.Name == b.Name && a.GroupKind() == b.GroupKind()
}

// reapplied returns the version of a root's object that its successor applies, since that replaces it in the cluster.
func (p *pass) reapplied(first *Applied, object *manifest.Object) *manifest.Object {
	if p == nil || p.successor(first) == nil {
		return object
	}
	lasting := object
	for _, other := range p.successor(first).Objects() {
		if isNamesake(object, other) && (lasting == object || other.Namespace == object.Namespace) {
			lasting = other
		}
	}
	return lasting
}

func (p *pass) deployment() *Deployment {
	deployment := &Deployment{}
	for _, applied := range p.known.applied {
		if applied.Parent != nil || p.successor(applied) == nil {
			deployment.Applied = append(deployment.Applied, applied)
		} else if slices.ContainsFunc(applied.Objects(), func(object *manifest.Object) bool { return p.seeds[object] != nil }) {
			deployment.SelfApplied = p.successor(applied)
		}
	}
	p.findOwners(deployment.Applied)
	return deployment
}

// findOwners points each unit at the final version of its owner. The version that asked for it may be from an earlier pass, or from the root.
func (p *pass) findOwners(units []*Applied) {
	live, namesakes := map[*manifest.Object]bool{}, map[manifest.Identity]*manifest.Object{}
	for _, applied := range slices.Backward(units) {
		for _, object := range applied.Objects() {
			if p.DeployerOf(object) != nil {
				live[object], namesakes[object.Identity()] = true, object
			}
		}
	}
	for _, applied := range units {
		if owner := applied.Delivery.Owner; live[owner] {
			applied.belongTo(owner)
		} else if owner != nil {
			applied.belongTo(cmp.Or(namesakes[owner.Identity()], owner))
		}
	}
}
