package infer

import (
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/infer/layout"
	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// target is the units that go to one cluster. Its group is the first that has any of them.
type target struct {
	*group
	cluster string
	units   []*deploy.Applied
	// sets holds the cluster's own, and then those of the objects that several units define.
	sets []*manifest.Set
}

// targetsOf sorts the units of groups by cluster. Roots share a cluster that they all call by name, unless they are alternatives.
func targetsOf(groups []*group) (targets []*target) {
	shared := map[string]*target{}
	for _, g := range groups {
		own, byCluster := []*target{{group: g}}, map[string]*target{}
		byCluster[""] = own[0]
		for _, applied := range g.deployment.Applied {
			cluster := applied.Unit.Target.Cluster
			if byCluster[cluster] == nil {
				byCluster[cluster] = &target{group: g, cluster: cluster}
				own = append(own, byCluster[cluster])
			}
			byCluster[cluster].units = append(byCluster[cluster].units, applied)
		}
		for _, t := range own {
			first := shared[t.cluster]
			switch {
			case t.cluster == "" || !t.units[0].Unit.Target.Shared || g.values != nil || g.open || g.isUndeployed():
			case first == nil:
				shared[t.cluster] = t
			case layout.FitTogether([]string{first.name, g.name}, [][]*manifest.Object{first.owners(), t.owners()}):
				first.units = append(first.units, t.units...)
				continue
			}
			targets = append(targets, t)
		}
	}
	return targets
}

func (t *target) owners() (owners []*manifest.Object) {
	for _, applied := range t.units {
		if applied.Delivery.Owner != nil {
			owners = append(owners, applied.Delivery.Owner)
		}
	}
	return owners
}

func (t *target) makeSets() {
	set := &manifest.Set{ID: t.id, Name: t.name, Reason: t.reason, Inferred: t.inferred || t.beside, Whole: t.whole}
	if t.cluster != "" {
		set.ID, set.Name, set.Reason = t.id+">"+t.cluster, t.name+" ("+t.cluster+")", "what "+t.name+" deploys to another cluster"
	}
	t.sets = t.fill(set, t.units)
	if t.cluster == "" {
		layout.AddContext(set, slices.Concat(t.context, t.elsewhere(set)))
		set.Reguess = t.otherGuesses(set)
	}
}

// elsewhere returns a root's objects whose namespace is only a guess, once for each namespace that its deployers fill.
func (t *target) elsewhere(set *manifest.Set) (copies []*manifest.Object) {
	if len(t.units) <= len(t.tops) {
		return nil
	}
	var guessed []*manifest.Object
	var namespaces []string
	for _, applied := range t.units {
		if applied.Parent != nil {
			namespaces = append(namespaces, applied.Unit.Target.Namespace)
			continue
		}
		for _, object := range applied.Objects() {
			written := object.Text("metadata", "namespace")
			isInvented := t.values != nil && t.values.Namespace == "" && written == applied.Unit.Target.Namespace
			if (written == "" || isInvented) && !kube.IsClusterScoped(object.GroupKind()) && !t.isOwner(object) {
				guessed = append(guessed, object)
			}
		}
	}
	slices.Sort(namespaces)
	for _, namespace := range slices.Compact(namespaces) {
		for _, object := range guessed {
			if namespace != "" && namespace != object.Namespace {
				moved := object.Copy()
				moved.Namespace, copies = namespace, append(copies, moved)
			}
		}
	}
	if len(copies) > 0 && !slices.Contains(set.Unseen, guessed[0].Namespace) {
		set.Unseen = append(set.Unseen, guessed[0].Namespace)
		set.Suppliers = append(set.Suppliers, manifest.Supplier{Namespace: guessed[0].Namespace})
	}
	return copies
}

// isOwner reports whether an object is the owner of one of the group's units.
func (g *group) isOwner(object *manifest.Object) bool {
	return slices.ContainsFunc(g.deployment.Applied, func(applied *deploy.Applied) bool { return applied.Delivery.Owner == object })
}

// fill puts units into a set, and returns it with those that hold its repeated objects.
func (g *group) fill(set *manifest.Set, units []*deploy.Applied) []*manifest.Set {
	var parts [][]*manifest.Object
	var lacking deploy.Output
	if g.open {
		lacking.Miss(manifest.AnyNamespace)
	}
	outputs, loose := []deploy.Output{lacking}, map[string]int{}
	for _, applied := range units {
		outputs = append(outputs, deploy.Output{Unseen: applied.Unseen, Suppliers: suppliersOf(applied), Given: applied.Given})
		if _, isReady := applied.Unit.Source.(deploy.Ready); !isReady || applied.Parent != nil {
			parts, set.Sources = append(parts, applied.Parts...), append(set.Sources, applied.Paths()...)
			set.Founded = append(set.Founded, foundedBy(applied)...)
			continue
		}
		// A folder's files are one part, since one that defines an object twice has a duplicate.
		if _, found := loose[applied.Unit.Name]; !found {
			loose[applied.Unit.Name], parts = len(parts), append(parts, nil)
		}
		part := &parts[loose[applied.Unit.Name]]
		*part = append(*part, applied.Objects()...)
	}
	all := deploy.Join(outputs...)
	set.Unseen, set.Suppliers = all.Unseen, all.Suppliers
	layers := layout.Join(set, parts)
	for _, layer := range layers {
		layer.Examples = g.examples
		layout.AddContext(layer, all.Given)
		if g.judged != nil {
			layout.Narrow(layer, g.judged)
		}
	}
	return layers
}

// noteFollowed tells each set what came of its deployers' objects, in whichever cluster.
func noteFollowed(targets []*target) {
	outcomes := map[*manifest.Object]manifest.Outcome{}
	for _, t := range targets {
		for _, applied := range t.units {
			owner := applied.Delivery.Owner
			if owner == nil {
				continue
			}
			outcome, found := outcomes[owner]
			outcome.Followed = (outcome.Followed || !found) && len(applied.Suppliers) == 0
			for _, object := range applied.Objects() {
				switch kind := object.GroupKind(); {
				case len(applied.Delivery.Doubts)+len(object.Doubts) > 0 || !kube.IsBuiltIn(kind):
				case kube.IsClusterScoped(kind) && !slices.Contains(outcome.ClusterKinds, kind):
					outcome.ClusterKinds = append(outcome.ClusterKinds, kind)
				case !kube.IsClusterScoped(kind) && object.Text("metadata", "namespace") != "" && !slices.Contains(outcome.Namespaces, object.Namespace):
					outcome.Namespaces = append(outcome.Namespaces, object.Namespace)
				}
			}
			outcomes[owner] = outcome
		}
	}
	for _, t := range targets {
		deployers := map[manifest.Identity]manifest.Outcome{}
		for _, set := range slices.Backward(t.sets) {
			for _, object := range slices.Concat(set.Objects, set.Context) {
				if outcome, found := outcomes[object]; found {
					deployers[object.Identity()] = outcome
				}
			}
			set.Deployers = deployers
		}
	}
}

func (g *group) otherGuesses(like *manifest.Set) func() []*manifest.Set {
	if g.reguess == nil {
		return nil
	}
	return func() (sets []*manifest.Set) {
		for _, other := range g.reguess() {
			if !failed(other) {
				set := &manifest.Set{ID: like.ID, Name: other.Unit.Name, Inferred: true, Deployers: like.Deployers}
				g.fill(set, append([]*deploy.Applied{other}, g.children()...))
				sets = append(sets, set)
			}
		}
		return sets
	}
}
