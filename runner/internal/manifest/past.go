package manifest

// Past is what a cluster has of an object before a change.
type Past struct {
	// Object is as the schema stage has left it.
	Object *Object
	// Refused says that it has errors, so that the cluster may never have got it.
	Refused bool
	// Spared says that the applier makes the object anew or leaves it alone, and so meets no refusal of an update.
	Spared bool
	// Random lists the fields that a chart fills differently each time.
	Random []Path
	// Doubts hold for every refusal of the update.
	Doubts []Doubt
}

// Update is a change to an object as the server sees it.
type Update struct {
	// Before and After have their defaults.
	Before, After map[string]any
	// Changed lists the innermost fields that differ. A list whose length differs is one field.
	Changed []Path
}
