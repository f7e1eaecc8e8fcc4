// Package shape describes what a field may hold, in one form for Go types and CRD schemas,
// so that both get the same checks, hints and documentation.
package shape

import (
	"maps"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/kube/history"
)

// Type is the sort of value that a field holds.
type Type int

// The types. Those from Quantity to Duration are strings with a syntax, and only Go types have them.
const (
	Any Type = iota
	Object
	List
	String
	Boolean
	Integer
	Number
	IntOrString
	Quantity
	Bytes
	Time
	MicroTime
	Duration
)

// Node describes one value. Nodes are shared and may form cycles; none changes once built.
type Node struct {
	Type Type

	// Name is that of the Go struct, if there is one.
	Name string

	// Fields are an Object's named fields.
	Fields map[string]*Node

	// History has the fields of a Go struct that not every version of Kubernetes treats alike.
	History map[string]history.Field

	// Elem describes a List's items, or an Object's values under keys that are not in Fields.
	Elem *Node

	// Open says that an Object keeps keys that are not described.
	Open bool

	// Untyped says that an Object may be any other value too. A list is then described by AsList, if set.
	Untyped bool
	AsList  *Node

	// Lenient says that the server ignores unknown fields from here down.
	Lenient bool

	// Narrow says that an integer has 32 bits.
	Narrow bool

	// Custom marks a CRD's node, below which a null is a value rather than a zero.
	Custom bool

	// Descriptions documents the node under "", and each of its fields under its name.
	Descriptions func() map[string]string

	// The rest is known only for a CRD's nodes.
	Required []string
	Enum     []any
	Default  any
}

// IsMap reports whether the node is an object whose keys are all free names.
func (n *Node) IsMap() bool {
	return n.Type == Object && len(n.Fields) == 0 && n.Elem != nil
}

// Child returns the node of a key or an index, or nil when nothing describes it.
func (n *Node) Child(step any) *Node {
	key, isKey := step.(string)
	switch {
	case n == nil:
		return nil
	case isKey && n.Type == Object:
		if field := n.Fields[key]; field != nil {
			return field
		}
		return n.Elem
	case !isKey && n.Type == List:
		return n.Elem
	case !isKey && n.AsList != nil:
		return n.AsList.Elem
	}
	return nil
}

// At follows a path of keys and indexes, and returns nil where the description ends.
func (n *Node) At(path []any) *Node {
	for _, step := range path {
		n = n.Child(step)
	}
	return n
}

// FieldNames lists the named fields in order.
func (n *Node) FieldNames() []string {
	return slices.Sorted(maps.Keys(n.Fields))
}
