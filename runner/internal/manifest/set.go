package manifest

// Set is a group of objects that are deployed together, and so may refer to each other.
type Set struct {
	// Name is unique in a run, and usually the set's folder.
	Name string

	// Reason tells the user why this is a set, such as "a kustomization that no other includes".
	Reason string

	// Objects are judged.
	Objects []*Object

	// Context holds objects that can be looked up but are not judged in this set.
	Context []*Object

	// Repeats are further definitions of the set's objects, by its other parts. They are judged in another set.
	Repeats []*Object

	// Complete says that everything in the set loaded, so what is absent is really absent.
	Complete bool

	// Inferred says that only the tree's layout sets these objects apart, so a cluster may receive other sets too.
	Inferred bool

	// Sources are the real paths of the files that a chart or kustomization was made from.
	Sources []string
}
