// Package review compares a run with the same run at its base: which objects are the same, which findings are new, and what is deleted.
package review

import (
	"cmp"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Cluster is a set, together with those that hold its repeated objects.
type Cluster struct {
	Sets []*manifest.Set
	// Other is the same cluster on the other side of the change, or nil.
	Other *Cluster
	// guessed says that another cluster is as likely to be that.
	guessed bool
	objects map[manifest.Identity][]*manifest.Object
}

// Name is that of its first set.
func (c *Cluster) Name() string {
	return c.Sets[0].Name
}

// Find returns its definitions of an object. The object may still have a namespace that its kind does not take.
func (c *Cluster) Find(object *manifest.Object) []*manifest.Object {
	if c == nil {
		return nil
	}
	identity := identityOf(object)
	if found := c.objects[identity]; found != nil {
		return found
	}
	identity.Namespace = ""
	return c.objects[identity]
}

// identityOf tells objects that have only a generateName apart by that.
func identityOf(object *manifest.Object) manifest.Identity {
	identity := object.Identity()
	if identity.Name == "" {
		identity.Name = object.Text("metadata", "generateName") + "*"
	}
	return identity
}

func clustersOf(sets []*manifest.Set) (clusters []*Cluster) {
	byID := map[string]*Cluster{}
	for _, set := range sets {
		id := cmp.Or(set.RepeatsOf, set.ID)
		if byID[id] == nil {
			byID[id] = &Cluster{objects: map[manifest.Identity][]*manifest.Object{}}
			clusters = append(clusters, byID[id])
		}
		cluster := byID[id]
		cluster.Sets = append(cluster.Sets, set)
		for _, object := range set.Objects {
			cluster.objects[identityOf(object)] = append(cluster.objects[identityOf(object)], object)
		}
	}
	return clusters
}

// Pairing says which clusters and objects after a change are those before it.
type Pairing struct {
	Before, After []*Cluster
	// olds and news lead from an object to what it is on the other side.
	olds map[*manifest.Object]*manifest.Object
	news map[place]*manifest.Object
	// strays have changed their set, and for guessed objects that may mean their cluster.
	strays, guessed map[*manifest.Object]bool
}

// place is the same for all copies of an object, such as the one that is another's owner.
type place struct {
	delivery *manifest.Delivery
	manifest.Identity
}

func placeOf(object *manifest.Object) place {
	return place{object.Delivery, identityOf(object)}
}

// Pair matches sets by name, and those that were moved or renamed by what they hold.
func Pair(before, after []*manifest.Set) *Pairing {
	p := &Pairing{Before: clustersOf(before), After: clustersOf(after), strays: map[*manifest.Object]bool{}, guessed: map[*manifest.Object]bool{}}
	p.olds, p.news = map[*manifest.Object]*manifest.Object{}, map[place]*manifest.Object{}
	byName := map[string]*Cluster{}
	for _, cluster := range p.Before {
		byName[cluster.Name()] = cluster
	}
	for _, cluster := range p.After {
		if other := byName[cluster.Name()]; other != nil {
			cluster.Other, other.Other = other, cluster
		}
	}
	p.pairMoved()
	for _, cluster := range p.After {
		for _, object := range manifest.ObjectsOf(cluster.Sets) {
			if old := p.OldIn(cluster, object); old != nil && p.olds[object] == nil {
				p.olds[object], p.news[placeOf(old)], p.guessed[object] = old, object, cluster.guessed
			}
		}
	}
	p.pairStrays()
	return p
}

// OldIn returns what an object of a cluster was before the change, or nil.
func (p *Pairing) OldIn(cluster *Cluster, object *manifest.Object) *manifest.Object {
	if p.strays[object] {
		return p.olds[object]
	}
	return closest(object, cluster.Other.Find(object))
}

// Removed lists the objects that a cluster, which may be nil, had before the change, and that are no longer deployed to it.
func (p *Pairing) Removed(cluster *Cluster) []*manifest.Object {
	if cluster == nil {
		return nil
	}
	return slices.DeleteFunc(manifest.ObjectsOf(cluster.Sets), func(old *manifest.Object) bool {
		now := p.deployedAs(old)
		return now != nil && (p.strays[now] || cluster.Other.Find(now) != nil) || slices.ContainsFunc(cluster.Other.Find(old), isDeployed)
	})
}

// deployedAs returns what an object is after the change, or nil if that is not deployed.
func (p *Pairing) deployedAs(old *manifest.Object) *manifest.Object {
	if old == nil {
		return nil
	}
	if now := p.news[placeOf(old)]; now != nil && isDeployed(now) {
		return now
	}
	return nil
}

func isDeployed(object *manifest.Object) bool {
	return !object.Delivery.IsUndeployed()
}

// likeness holds, in the order of their weight, the signs that two clusters are one.
type likeness [4]int

func likenessOf(before, after *Cluster) likeness {
	var sameID, sameFolder, shared, unchanged int
	for _, objects := range after.objects {
		if olds := before.Find(objects[0]); olds != nil {
			if shared++; reflect.DeepEqual(olds[0].Value, objects[0].Value) {
				unchanged++
			}
		}
	}
	if shared == 0 {
		return likeness{}
	}
	if before.Sets[0].ID == after.Sets[0].ID {
		sameID = 1
	}
	for ours, theirs := before.Name(), after.Name(); strings.Trim(ours, "./") != "" && path.Base(ours) == path.Base(theirs); sameFolder++ {
		ours, theirs = path.Dir(ours), path.Dir(theirs)
	}
	return likeness{sameFolder, sameID, shared, unchanged}
}

func (p *Pairing) pairMoved() {
	type candidate struct {
		before, after *Cluster
		likeness
	}
	var candidates []candidate
	for _, after := range p.After {
		for _, before := range p.Before {
			if before.Other != nil || after.Other != nil {
				continue
			}
			if found := likenessOf(before, after); found != (likeness{}) {
				candidates = append(candidates, candidate{before, after, found})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return slices.Compare(b.likeness[:], a.likeness[:]) })
	for i, best := range candidates {
		if best.before.Other != nil || best.after.Other != nil {
			continue
		}
		best.after.guessed = slices.ContainsFunc(candidates[i+1:], func(rival candidate) bool {
			return (rival.before == best.before || rival.after == best.after) && rival.likeness == best.likeness && rival.before.Other == nil && rival.after.Other == nil
		})
		best.before.Other, best.after.Other = best.after, best.before
	}
}

// closest picks among the definitions that several units of a cluster have of one object.
func closest(object *manifest.Object, olds []*manifest.Object) *manifest.Object {
	if len(olds) == 0 {
		return nil
	}
	if len(olds) == 1 {
		return olds[0]
	}
	for _, isIt := range []func(*manifest.Object) bool{
		func(old *manifest.Object) bool { return reflect.DeepEqual(old.Value, object.Value) },
		func(old *manifest.Object) bool {
			return old.Delivery.Unit == object.Delivery.Unit && fileOf(old) == fileOf(object)
		},
		func(old *manifest.Object) bool { return old.Delivery.Unit == object.Delivery.Unit },
	} {
		if i := slices.IndexFunc(olds, isIt); i >= 0 {
			return olds[i]
		}
	}
	return olds[len(olds)-1]
}

func fileOf(object *manifest.Object) string {
	return object.Origin.Locate(nil).File
}

// pairStrays follows an object from one set to another, where only the layout of the files cuts the sets differently.
func (p *Pairing) pairStrays() {
	left, holders := &Cluster{objects: map[manifest.Identity][]*manifest.Object{}}, map[*manifest.Object]*Cluster{}
	for _, cluster := range p.Before {
		for _, old := range manifest.ObjectsOf(cluster.Sets) {
			if p.news[placeOf(old)] == nil && holders[old] == nil {
				left.objects[identityOf(old)], holders[old] = append(left.objects[identityOf(old)], old), cluster
			}
		}
	}
	for _, cluster := range p.After {
		for _, object := range manifest.ObjectsOf(cluster.Sets) {
			olds := left.Find(object)
			if p.olds[object] != nil || len(olds) != 1 {
				continue
			}
			from := holders[olds[0]]
			if (from.Sets[0].Inferred || cluster.Sets[0].Inferred) && (from.Other == nil || cluster.Other == nil) {
				p.olds[object], p.news[placeOf(olds[0])], p.strays[object] = olds[0], object, true
				p.guessed[object] = fileOf(olds[0]) != fileOf(object) && !object.Delivery.Claimed
			}
		}
	}
}

// bySetName finds the cluster of each of a side's sets.
func bySetName(clusters []*Cluster) map[string]*Cluster {
	found := map[string]*Cluster{}
	for _, cluster := range clusters {
		for _, set := range cluster.Sets {
			found[set.Name] = cluster
		}
	}
	return found
}
