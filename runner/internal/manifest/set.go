package manifest

import "k8s.io/apimachinery/pkg/runtime/schema"

// Set is a group of objects that are deployed together, and so may refer to each other.
type Set struct {
	// ID is unique in a run, and stays the same from one revision to the next.
	ID string
	// RepeatsOf is the ID of the set whose Repeats it holds, if any.
	RepeatsOf string
	// Name is unique in a run too, and usually the set's folder.
	Name string
	// Reason tells the user why this is a set, such as "a kustomization that no other includes".
	Reason string

	// KubernetesMinor is the version of its cluster, or 0 for that of the run.
	KubernetesMinor int

	// Objects are judged.
	Objects []*Object
	// Context holds objects that can be looked up but are not judged in this set.
	Context []*Object
	// Repeats are further definitions of the set's objects, by its other parts. They are judged in another set.
	Repeats []*Object

	// Unseen lists the namespaces that lack objects which failed to load or lie in a gap. AnyNamespace stands for all.
	Unseen []string
	// Suppliers tells what may be in those of the missing parts that hold whole objects.
	Suppliers []Supplier
	// StrayValues names a file of values among its manifests, with which a chart may be installed by hand.
	StrayValues string
	// Whole says that the run has met all that deployers apply to the set's cluster, as far as it is in the repository.
	Whole bool
	// Founded lists the namespaces that one of its builds both creates and puts objects in.
	Founded []string
	// Unfilled maps each text of its objects that is only filled in at deployment to a glob for what it may become.
	Unfilled map[string]string
	// Deployers tells of the set's objects, such as Flux Kustomizations, that have others applied.
	Deployers map[Identity]Outcome

	// Inferred says that only the tree's layout sets these objects apart, so a cluster may receive other sets too.
	Inferred bool
	// Examples is set when its loose files lie in a collection of unrelated examples. It gives the top folder of each file there.
	Examples map[*Delivery]string
	// Beside tells what such other sets hold.
	Beside Beside
	// Sources are the real paths of the files that a chart or kustomization was made from.
	Sources []string
	// Reguess, for a set that rests on a guess such as a release's name, makes it anew with other guesses.
	Reguess func() []*Set
}

// Outcome is what came of following a deployer's object.
type Outcome struct {
	// Followed says that nothing of its output is unaccounted for.
	Followed bool
	// Namespaces and ClusterKinds are those of the objects that it applies, as far as their kinds are built in.
	Namespaces   []string
	ClusterKinds []schema.GroupKind
}

// Supplier is a missing part of a set.
type Supplier struct {
	Namespace string
	// Values is set for a chart, and holds its release's name and values. Any other part may hold any object.
	Values string
	// Given is as in a Gap.
	Given *Object
	// Gap names the part if it is a gap. Otherwise it failed to load, or lies outside the paths that are checked.
	Gap string
	// Upstream says that it is a project's published manifests, which seldom hold objects for another unit's namespace.
	Upstream bool
}

// Beside is what the sets that may go to the same cluster have, and a set may mean.
type Beside struct {
	// Named has the objects that the set mentions and lacks, and those of which it has a rival definition.
	Named []Neighbour
	// Selected has, for a Service of the set, a workload that it would select.
	Selected map[Identity]Neighbour
}

// Neighbour is an object of another set.
type Neighbour struct {
	Ref
	Set string
}

// AnyNamespace stands for every namespace in Set.Unseen.
const AnyNamespace = "*"

// Complete reports whether everything in the set loaded, so that what is absent is really absent.
func (s *Set) Complete() bool {
	return len(s.Unseen) == 0
}

// Map returns the set with each of its objects replaced.
func (s *Set) Map(replace func(*Object) *Object) *Set {
	each := func(objects []*Object) []*Object {
		replaced := make([]*Object, len(objects))
		for i, object := range objects {
			replaced[i] = replace(object)
		}
		return replaced
	}
	mapped := *s
	mapped.Objects, mapped.Context, mapped.Repeats = each(s.Objects), each(s.Context), each(s.Repeats)
	return &mapped
}

// Largest counts the objects of the largest set. A table of all objects that starts with this room is spared most of its growing.
func Largest(sets []*Set) (count int) {
	for _, set := range sets {
		count = max(count, len(set.Objects))
	}
	return count
}

// ObjectsOf lists each judged object once, however many sets share it.
func ObjectsOf(sets []*Set) []*Object {
	objects, seen := make([]*Object, 0, Largest(sets)), make(map[*Object]bool, Largest(sets))
	for _, set := range sets {
		for _, object := range set.Objects {
			if !seen[object] {
				seen[object] = true
				objects = append(objects, object)
			}
		}
	}
	return objects
}
