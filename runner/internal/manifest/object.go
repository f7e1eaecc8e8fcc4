// Package manifest defines the values that pass between the pipeline's stages.
package manifest

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Object is one Kubernetes object and where it came from. Several sets may share one, so it never changes:
// a stage that has more to say of it makes a copy.
type Object struct {
	Ref

	// Value is the object as kubectl would send it: maps, slices, strings, bools, int64, float64 and nil.
	Value map[string]any

	// Decoded is what rules see: Value as the server would store it, with nulls resolved and
	// mistyped fields repaired or left out. The schema stage's copies have it; it may share parts with Value.
	Decoded map[string]any

	// Lost lists the fields that Decoded leaves out because they could not be read.
	Lost []Path

	// Namespaced says that its kind is known to have a namespace. The schema stage's copies tell.
	Namespaced bool

	// StandIn says that it has no manifest: a deployer makes it or shows that it exists, and it may have more than is given.
	StandIn bool

	// Schema is set with Decoded, for a custom resource that a CRD at hand governs.
	Schema Schema

	// Past is set with Decoded, for an object that the base of a change has too. Update is set if an applier sends that change.
	Past   *Past
	Update *Update

	// Unknown lists the fields whose real value is only known at deployment, such as a Flux
	// variable or SOPS ciphertext. Nothing at or below them is reported.
	Unknown []Path

	// Doubts hold for every error in it, such as that it was built without a patch that could not be had.
	Doubts []Doubt

	// Secrets lists texts that have come from a Secret's inputs into its keys or fields, where no report may show them.
	Secrets []string

	// Fetched is set for an object that comes from the cache, and so is not the user's to edit.
	Fetched *Fetched

	Origin   Origin
	Delivery *Delivery
}

// Schema is what a CRD says of one version of its kind.
type Schema interface {
	// Definition returns the CRD.
	Definition() *Object
	// Defaulted returns a new value: the object as the server would store it.
	Defaulted(object *Object) map[string]any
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
		Value:    value,
		Origin:   origin,
		Delivery: undelivered,
	}
}

var undelivered = &Delivery{}

// Copy returns an object whose fields can be set. What they point to is shared, and must stay as it is.
func (o *Object) Copy() *Object {
	return new(*o)
}

// WithValue returns the object with other content, and the identity that this gives it.
func (o *Object) WithValue(value map[string]any) *Object {
	changed := o.Copy()
	changed.Value, changed.Ref = value, NewObject(value, nil).Ref
	return changed
}

// With returns the object with value at path. A nil value removes a key.
func (o *Object) With(path Path, value any) *Object {
	return o.WithValue(path.With(o.Value, value).(map[string]any))
}

// HasUnknownIdentity reports whether the object's name or namespace is only known at deployment.
func (o *Object) HasUnknownIdentity() bool {
	return slices.ContainsFunc(o.Unknown, func(path Path) bool {
		return path.Within(Path{"metadata", "name"}) || path.Within(Path{"metadata", "namespace"})
	})
}

// WithUnknown returns the object with more fields that are not known.
func (o *Object) WithUnknown(paths ...Path) *Object {
	changed := o.Copy()
	changed.Unknown = slices.Concat(o.Unknown, paths)
	return changed
}

// Doubted returns the object with one more doubt.
func (o *Object) Doubted(why string) *Object {
	changed := o.Copy()
	changed.Doubts = append(slices.Clip(o.Doubts), Doubt{Why: why})
	return changed
}

// Text returns the string that the steps lead to in the object as it is written, or "".
func (o *Object) Text(steps ...any) string {
	return Text(o.Value, steps...)
}

// Annotation returns the value of one, or "".
func (o *Object) Annotation(key string) string {
	return o.Text("metadata", "annotations", key)
}

// Pairs returns the object's "labels" or "annotations".
func (o *Object) Pairs(field string) map[string]string {
	pairs := map[string]string{}
	for key, value := range Map(o.Value, "metadata", field) {
		pairs[key] = fmt.Sprint(value)
	}
	return pairs
}

// The annotations that make a hook of an object.
const (
	HelmHook = "helm.sh/hook"
	ArgoHook = "argocd.argoproj.io/hook"
)

// IsHook reports whether Helm or Argo CD applies the object apart from the others of its unit.
func (o *Object) IsHook() bool {
	return o.Annotation(HelmHook) != "" || o.Annotation(ArgoHook) != ""
}

// IsReplaced reports whether its applier replaces the whole object, and does not merge the manifest into it.
func (o *Object) IsReplaced() bool {
	return o.Delivery.Method == Replace || o.Delivery.Applier == ArgoCD && strings.Contains(o.Annotation("argocd.argoproj.io/sync-options"), "Replace=true")
}

// Is reports whether the object is of a kind, in any version.
func (r Ref) Is(group, kind string) bool {
	return r.Kind == kind && r.Group() == group
}

// Ref names an object. A loaded object has its unit's default namespace, and the
// schema stage's copy has none if the kind is cluster-scoped.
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

// Version is the API version without its group.
func (r Ref) Version() string {
	return r.APIVersion[strings.Index(r.APIVersion, "/")+1:]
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
	return strings.EqualFold(r.Kind, "Secret")
}

// IsSecret also holds for one whose kind is misspelt.
func (o *Object) IsSecret() bool {
	if o.Ref.IsSecret() || o.Value["stringData"] != nil {
		return true
	}
	return o.Value["data"] != nil && o.APIVersion != "" && o.Group() == "" && !strings.EqualFold(o.Kind, "ConfigMap")
}

// String gives "Kind namespace/name", or "Kind name" without a namespace.
func (r Ref) String() string {
	if r.Namespace == "" || r.Name == "" {
		return strings.TrimSpace(r.Kind + " " + r.Name)
	}
	return r.Kind + " " + r.Namespace + "/" + r.Name
}
