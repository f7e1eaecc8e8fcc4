// Package cluster stands in for a cluster that holds one set. It makes the requests that admission would be asked about:
// for each object, and for what controllers make of it, as they are after the server's own mutating plugins.
package cluster

import (
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/kube/defaults"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Cluster is a set with the objects that it can look up. It is not safe for concurrent use.
type Cluster struct {
	Set      *manifest.Set
	Settings catalog.Settings
	// Objects has each object once, those that are not judged first.
	Objects []*manifest.Object
	// IsOpenShift looks for a sign of that when first asked.
	IsOpenShift func() bool

	byIdentity map[manifest.Identity]*manifest.Object
	byKind     map[place][]*manifest.Object
	judged     map[*manifest.Object]bool
	typed      map[*manifest.Object]metav1.Object
}

type place struct {
	kind      schema.GroupKind
	namespace string
}

// New indexes a set. Of two objects with one identity the later wins.
func New(set *manifest.Set, settings catalog.Settings) *Cluster {
	all := slices.Concat(set.Context, set.Objects)
	c := &Cluster{
		Set: set, Settings: settings, byIdentity: make(map[manifest.Identity]*manifest.Object, len(all)), byKind: map[place][]*manifest.Object{},
		judged: make(map[*manifest.Object]bool, len(set.Objects)), typed: map[*manifest.Object]metav1.Object{},
	}
	for _, object := range all {
		c.byIdentity[object.Identity()] = object
	}
	for i, object := range all {
		if object.Name != "" && c.byIdentity[object.Identity()] != object {
			continue
		}
		at := place{object.GroupKind(), object.Namespace}
		c.Objects, c.byKind[at], c.judged[object] = append(c.Objects, object), append(c.byKind[at], object), i >= len(set.Context)
	}
	c.IsOpenShift = sync.OnceValue(func() bool { return slices.ContainsFunc(c.Objects, isForOpenShift) })
	return c
}

// Judges reports whether findings may be about the object.
func (c *Cluster) Judges(object *manifest.Object) bool {
	return c.judged[object]
}

// Find returns an object, or nil. The namespace of a cluster-scoped one is empty.
func (c *Cluster) Find(group, kind, namespace, name string) *manifest.Object {
	return c.byIdentity[manifest.Identity{Group: group, Kind: kind, Namespace: namespace, Name: name}]
}

// List returns the objects of a kind in a namespace.
func (c *Cluster) List(group, kind, namespace string) []*manifest.Object {
	return c.byKind[place{schema.GroupKind{Group: group, Kind: kind}, namespace}]
}

// Stored returns an object as the server would hold it, as a T whatever its version. It is nil for nil. The caller must not change it.
func Stored[T any, P interface {
	*T
	metav1.Object
}](c *Cluster, object *manifest.Object) P {
	if object == nil {
		return nil
	}
	if typed, found := c.typed[object].(P); found {
		return typed
	}
	typed := Decode[T](object.Decoded)
	defaults.Apply(typed, c.Settings.KubernetesMinor)
	c.typed[object] = P(typed)
	return typed
}

// Decode reads as much of a value as fits an API type. Where it does not fit, the schema analyzer has said so.
func Decode[T any](value map[string]any) *T {
	typed := new(T)
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(value, typed)
	return typed
}

// Namespace returns a Namespace of the set, or else one with just what every Namespace has.
// One that a deployer creates when it is missing is not known, unless the deployer labels it too.
func (c *Cluster) Namespace(name string) (namespace *corev1.Namespace, known bool) {
	if object := c.Find("", "Namespace", "", name); object != nil {
		namespace, known = Stored[corev1.Namespace](c, object), !object.StandIn || len(object.Pairs("labels")) > 0
	} else {
		namespace = &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelMetadataName: name}}}
	}
	defaults.Prepare(namespace, c.Settings.KubernetesMinor)
	return namespace, known
}

// MayHide reports whether a part of the set that is not seen, and is not a chart, may put objects in a namespace.
func (c *Cluster) MayHide(namespace string) bool {
	return slices.ContainsFunc(c.Set.Suppliers, func(supplier manifest.Supplier) bool {
		return supplier.Values == "" && (supplier.Namespace == namespace || supplier.Namespace == manifest.AnyNamespace)
	})
}

// Furniture names, by kind, the objects that a cluster puts in every namespace.
var Furniture = map[schema.GroupKind]string{{Kind: "ConfigMap"}: rootAuthority, {Kind: "ServiceAccount"}: "default"}

const rootAuthority = "kube-root-ca.crt"
