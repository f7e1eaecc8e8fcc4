// Package topology turns the references between objects into a graph.
package topology

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// The built-in relations that have a meaning outside lib.relations.
const (
	Owns    = "owns"
	Selects = "selects"
	// Deploys leads from a Kustomization, Application or the like to each object that it applies.
	Deploys = "deploys"
)

// Reference is one relation that an object has, built in or from a rule file.
type Reference struct {
	Object   *manifest.Object
	Path     manifest.Path
	Relation string
	Target   manifest.Ref

	// Missing says that Target is not in the set, and that nothing is known to supply it.
	Missing bool

	// Reverse says that the edge runs from Target to Object, as it does from an owner.
	Reverse bool
}

// Node is an object of one set, or a target that the set lacks.
type Node struct {
	ID string
	manifest.Ref
	Set string

	// Object is nil for a target that no manifest defines.
	Object *manifest.Object

	Missing bool

	// External marks a target that is there without being part of the set: the cluster or
	// a controller supplies it, or the user declared it.
	External bool

	// Focus marks the nodes that Around was asked for.
	Focus bool
}

// Edge runs from the referring or owning node to its target.
type Edge struct {
	From, To *Node
	Relation string

	// Source and Path give the first field that states the edge.
	Source *manifest.Object
	Path   manifest.Path
}

// Graph holds nodes by set, namespace, kind and name, and edges in the order of their ends.
// No edge joins two sets.
type Graph struct {
	Nodes []*Node
	Edges []Edge
}

// Part is what one set adds to a graph.
type Part struct {
	Set        *manifest.Set
	References []Reference
}

// New builds the graph of parts. An object that several sets hold gets a node in each, because
// its neighbours differ; ids then begin with the set's name.
func New(parts []Part) *Graph {
	graph := &Graph{}
	for _, part := range parts {
		graph.add(part)
	}
	slices.SortFunc(graph.Nodes, compareNodes)

	several := len(graph.Sets()) > 1
	for _, node := range graph.Nodes {
		node.ID = idOf(node.Ref)
		if several {
			node.ID = node.Set + "::" + node.ID
		}
	}

	byEnds := func(a, b Edge) int {
		return cmp.Or(compareNodes(a.From, b.From), compareNodes(a.To, b.To), cmp.Compare(a.Relation, b.Relation))
	}
	slices.SortStableFunc(graph.Edges, byEnds)
	graph.Edges = slices.CompactFunc(graph.Edges, func(a, b Edge) bool { return byEnds(a, b) == 0 })
	return graph
}

func (g *Graph) add(part Part) {
	nodes := map[manifest.Identity]*Node{}
	put := func(node *Node) *Node {
		if present := nodes[node.Identity()]; present != nil {
			return present
		}
		node.Set = part.Set.Name
		nodes[node.Identity()] = node
		g.Nodes = append(g.Nodes, node)
		return node
	}
	refOf := numberGenerated(part.Set.Objects)
	// Of two manifests for one object, the later is the one that stays in a cluster.
	for _, object := range slices.Backward(part.Set.Objects) {
		put(&Node{Ref: refOf(object), Object: object})
	}
	known := map[manifest.Identity]*manifest.Object{}
	for _, object := range part.Set.Context {
		known[object.Identity()] = object
	}

	end := func(ref manifest.Ref, missing bool) *Node {
		if object := known[ref.Identity()]; object != nil {
			return put(&Node{Ref: object.Ref, Object: object, External: true})
		}
		node := put(&Node{Ref: ref, Missing: missing, External: !missing})
		if node.Object == nil && missing {
			// One reference may be optional while another needs the same target.
			node.Missing, node.External = true, false
		}
		return node
	}
	for _, object := range part.Set.Objects {
		if owner := object.Delivery.Owner; owner != nil {
			// The owner is in another set if it applies to another cluster.
			from, to := put(&Node{Ref: owner.Ref, Object: owner, External: true}), end(refOf(object), false)
			if from != to {
				g.Edges = append(g.Edges, Edge{From: from, To: to, Relation: Deploys, Source: owner, Path: manifest.Path{"spec"}})
			}
		}
	}
	for _, reference := range part.References {
		from, to := end(refOf(reference.Object), false), end(reference.Target, reference.Missing)
		if reference.Reverse {
			from, to = to, from
		}
		if from != to {
			g.Edges = append(g.Edges, Edge{From: from, To: to, Relation: reference.Relation, Source: reference.Object, Path: reference.Path})
		}
	}
}

// RefOf names an object in the graph. One that leaves its name to the server goes by its generateName.
func RefOf(object *manifest.Object) manifest.Ref {
	ref := object.Ref
	if prefix := object.Text("metadata", "generateName"); prefix != "" && ref.Name == "" {
		ref.Name = prefix + "*"
	}
	return ref
}

// numberGenerated returns a RefOf that numbers the objects which share a generateName, since each becomes an object of its own.
func numberGenerated(objects []*manifest.Object) func(*manifest.Object) manifest.Ref {
	counts, numbers := map[manifest.Identity]int{}, map[*manifest.Object]int{}
	for _, object := range objects {
		if identity := RefOf(object).Identity(); identity.Name != object.Name {
			counts[identity]++
			numbers[object] = counts[identity]
		}
	}
	return func(object *manifest.Object) manifest.Ref {
		ref := RefOf(object)
		if numbers[object] > 1 {
			ref.Name += fmt.Sprintf(" (%d)", numbers[object])
		}
		return ref
	}
}

// Sets lists the names of the sets that have a node.
func (g *Graph) Sets() []string {
	var names []string
	for _, node := range g.Nodes {
		if len(names) == 0 || names[len(names)-1] != node.Set {
			names = append(names, node.Set)
		}
	}
	return names
}

// idOf gives Kind.group/namespace/name, leaving out the parts that are empty.
func idOf(ref manifest.Ref) string {
	id := url.PathEscape(ref.GroupKind().String()) + "/"
	if ref.Namespace != "" {
		id += url.PathEscape(ref.Namespace) + "/"
	}
	return id + url.PathEscape(ref.Name)
}

func compareNodes(a, b *Node) int {
	return cmp.Or(
		cmp.Compare(a.Set, b.Set),
		compareNamespaces(a.Namespace, b.Namespace),
		cmp.Compare(a.Kind, b.Kind),
		cmp.Compare(a.Name, b.Name),
		cmp.Compare(a.Group(), b.Group()),
	)
}

// compareNamespaces puts cluster-scoped objects last.
func compareNamespaces(a, b string) int {
	if a == "" || b == "" {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}
