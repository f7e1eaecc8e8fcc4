package layout

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// WithNeighbours tells each inferred set what it may mean in the sets that may share its cluster.
// templates gives the path of each workload kind's pod template.
func WithNeighbours(sets []*manifest.Set, templates map[schema.GroupKind]manifest.Path) []*manifest.Set {
	inferred := slices.DeleteFunc(slices.Clone(sets), func(set *manifest.Set) bool { return !set.Inferred })
	if len(inferred) < 2 {
		return sets
	}
	all, told := newNeighbourhood(inferred, templates), slices.Clone(sets)
	for i, set := range sets {
		if set.Inferred {
			told[i] = new(*set)
			told[i].Beside = all.beside(set)
		}
	}
	return told
}

// neighbourhood knows what the inferred sets of a run hold.
type neighbourhood struct {
	identities  map[string][]manifest.Identity
	definitions map[manifest.Identity][]member
	holders     map[*manifest.Object][]*manifest.Set
	pods        map[label][]member
	// together keeps the answers of mayShareCluster.
	together map[[2]*manifest.Set]bool
}

type member struct {
	object    *manifest.Object
	set       *manifest.Set
	podLabels map[string]any
}

type label struct{ namespace, key, value string }

func newNeighbourhood(sets []*manifest.Set, templates map[schema.GroupKind]manifest.Path) *neighbourhood {
	n := &neighbourhood{
		identities: map[string][]manifest.Identity{}, definitions: map[manifest.Identity][]member{},
		holders: map[*manifest.Object][]*manifest.Set{}, pods: map[label][]member{}, together: map[[2]*manifest.Set]bool{},
	}
	for _, set := range sets {
		for _, object := range set.Objects {
			id, held := object.Identity(), member{object: object, set: set}
			if template, isWorkload := templates[object.GroupKind()]; isWorkload {
				held.podLabels = manifest.Map(template.Lookup(object.Decoded), "metadata", "labels")
			}
			if len(n.definitions[id]) == 0 {
				n.identities[id.Name] = append(n.identities[id.Name], id)
			}
			n.definitions[id], n.holders[object] = append(n.definitions[id], held), append(n.holders[object], set)
			for key, value := range held.podLabels {
				at := label{object.Namespace, key, manifest.Text(value)}
				n.pods[at] = append(n.pods[at], held)
			}
		}
	}
	return n
}

func (n *neighbourhood) beside(set *manifest.Set) manifest.Beside {
	beside := manifest.Beside{Selected: map[manifest.Identity]manifest.Neighbour{}}
	own, sharers, mentioned := map[manifest.Identity]*manifest.Object{}, map[*manifest.Set]bool{}, map[string]bool{}
	for _, object := range slices.Concat(set.Context, set.Objects) {
		own[object.Identity()] = object
	}
	add := func(members []member, wanted func(member) bool) {
		if other, found := n.first(set, members, wanted); found {
			beside.Named = append(beside.Named, other)
		}
	}
	for _, object := range set.Objects {
		for _, holder := range n.holders[object] {
			sharers[holder] = true
		}
		manifest.EachText(object.Decoded, func(text string) {
			// A host name begins with the name of its Service.
			host, _, _ := strings.Cut(text, ".")
			for _, name := range []string{text, host} {
				if n.identities[name] != nil {
					mentioned[name] = true
				}
			}
		})
		if other, found := n.selectedBy(object, set, own); found {
			beside.Selected[object.Identity()] = other
		}
	}
	for _, name := range slices.Sorted(maps.Keys(mentioned)) {
		for _, id := range n.identities[name] {
			if own[id] == nil {
				add(n.definitions[id], func(member) bool { return true })
			}
		}
	}
	// Another set's definition may be the one that is meant if this set only borrows its own, or if the two sets share a file.
	for _, object := range slices.Concat(set.Context, set.Objects) {
		id := object.Identity()
		if own[id] != object {
			continue
		}
		if isBorrowed := !slices.Contains(n.holders[object], set); isBorrowed || len(sharers) > 1 {
			add(n.definitions[id], func(other member) bool { return other.object != object && (isBorrowed || sharers[other.set]) })
		}
	}
	return beside
}

// selectedBy finds a workload that a Service would select, and of which its own set has no definition.
func (n *neighbourhood) selectedBy(service *manifest.Object, set *manifest.Set, own map[manifest.Identity]*manifest.Object) (manifest.Neighbour, bool) {
	selector := manifest.Map(service.Decoded, "spec", "selector")
	if !service.Is("", "Service") || len(selector) == 0 {
		return manifest.Neighbour{}, false
	}
	var lists [][]member
	for key, value := range selector {
		lists = append(lists, n.pods[label{service.Namespace, key, manifest.Text(value)}])
	}
	return n.first(set, slices.MinFunc(lists, func(a, b []member) int { return len(a) - len(b) }), func(other member) bool {
		for key, value := range selector {
			if manifest.Text(other.podLabels[key]) != manifest.Text(value) {
				return false
			}
		}
		return own[other.object.Identity()] == nil
	})
}

// first returns the first of the wanted members whose set may share a cluster with this one.
func (n *neighbourhood) first(set *manifest.Set, members []member, wanted func(member) bool) (manifest.Neighbour, bool) {
	for _, other := range members {
		if !wanted(other) {
			continue
		}
		pair := [2]*manifest.Set{set, other.set}
		if _, known := n.together[pair]; !known {
			n.together[pair] = mayShareCluster(set, other.set)
		}
		if n.together[pair] {
			return manifest.Neighbour{Ref: other.object.Ref, Set: other.set.Name}, true
		}
	}
	return manifest.Neighbour{}, false
}
