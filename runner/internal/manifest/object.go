// Package manifest defines the values that pass between the pipeline's stages.
package manifest

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Object is one Kubernetes object and where it came from. Several sets may share one.
type Object struct {
	Ref

	// Value is the object as kubectl would send it: maps, slices, strings, bools, int64, float64 and nil.
	Value map[string]any

	// Decoded is what rules see: Value as the server would store it, with nulls resolved and
	// mistyped fields repaired or left out. The schema stage sets it; it may share parts with Value.
	Decoded map[string]any

	// Unknown lists the fields whose real value is only known at deployment, such as a Flux
	// variable or SOPS ciphertext. Nothing at or below them is reported.
	Unknown []Path

	Origin Origin
}

// NewObject reads the identity of value. Its namespace stays empty when it names none.
func NewObject(value map[string]any, origin Origin) *Object {
	return &Object{
		Ref: Ref{
			APIVersion: Text(value, "apiVersion"),
			Kind:       Text(value, "kind"),
			Namespace:  Text(value, "metadata", "namespace"),
			Name:       Text(value, "metadata", "name"),
		},
		Value:  value,
		Origin: origin,
	}
}

// Ref names an object. Loading fills in the default namespace, and the schema stage
// clears it again for cluster-scoped kinds.
type Ref struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace"`
	Name       string `json:"name"`
}

// Group is the API group, which is empty for the core kinds.
func (r Ref) Group() string {
	group, _, grouped := strings.Cut(r.APIVersion, "/")
	if !grouped {
		return ""
	}
	return group
}

// GroupKind is the type of the object, whatever its version.
func (r Ref) GroupKind() schema.GroupKind {
	return schema.GroupKind{Group: r.Group(), Kind: r.Kind}
}

// Identity is what makes two manifests the same object in a cluster.
type Identity struct {
	Group, Kind, Namespace, Name string
}

// Identity leaves out the version, since every version of a kind is a view of one stored object.
func (r Ref) Identity() Identity {
	return Identity{Group: r.Group(), Kind: r.Kind, Namespace: r.Namespace, Name: r.Name}
}

// IsSecret reports whether the object's values must never be printed.
func (r Ref) IsSecret() bool {
	return r.Kind == "Secret"
}

// String gives "Kind namespace/name", or "Kind name" without a namespace.
func (r Ref) String() string {
	if r.Namespace == "" || r.Name == "" {
		return strings.TrimSpace(r.Kind + " " + r.Name)
	}
	return r.Kind + " " + r.Namespace + "/" + r.Name
}
