// Package builtin knows the kinds that Kubernetes itself serves or once served.
package builtin

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsv1beta1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"

	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
)

// LatestMinor is the minor version of Kubernetes whose types are linked.
const LatestMinor = 37

// Kind is a built-in kind in one group.
type Kind struct {
	schema.GroupKind
	ClusterScoped bool

	// Versions run from the most to the least preferred.
	Versions []Version
}

// Version is an API version with the minor versions of Kubernetes that changed its standing; 0 is never.
type Version struct {
	Name                            string
	Introduced, Deprecated, Removed int
}

// A removal after LatestMinor is only a plan.
func (v Version) removedBy(minor int) bool {
	return v.Removed != 0 && v.Removed <= min(minor, LatestMinor)
}

func (v Version) deprecatedBy(minor int) bool {
	return v.Deprecated != 0 && v.Deprecated <= min(minor, LatestMinor)
}

func (v Version) servedBy(minor int) bool {
	return v.Introduced <= minor && !v.removedBy(minor)
}

// All lists every kind, in a fixed order. The caller must not change it.
var All = sync.OnceValue(func() []*Kind {
	var all []*Kind
	for _, family := range families {
		for name := range strings.FieldsSeq(family.kinds) {
			all = append(all, &Kind{schema.GroupKind{Group: family.group, Kind: name}, family.scope == cluster, family.versions})
		}
	}
	return all
})

var byName = sync.OnceValue(func() map[string][]*Kind {
	index := map[string][]*Kind{}
	for _, kind := range All() {
		index[kind.Kind] = append(index[kind.Kind], kind)
	}
	return index
})

// Named lists the kinds of that name, one for each group. The caller must not change it.
func Named(name string) []*Kind {
	return byName()[name]
}

// Find returns the built-in kind, or nil.
func Find(wanted schema.GroupKind) *Kind {
	for _, kind := range Named(wanted.Kind) {
		if kind.Group == wanted.Group {
			return kind
		}
	}
	return nil
}

// Version looks up a version by name.
func (k *Kind) Version(name string) (Version, bool) {
	if i := slices.IndexFunc(k.Versions, func(version Version) bool { return version.Name == name }); i >= 0 {
		return k.Versions[i], true
	}
	return Version{}, false
}

// APIVersion spells a version of the kind as a manifest does.
func (k *Kind) APIVersion(version string) string {
	return schema.GroupVersion{Group: k.Group, Version: version}.String()
}

// Shape describes a version of the kind. It is nil when the version's types are no longer published.
func (k *Kind) Shape(version string) *shape.Node {
	goType := k.GoType(version)
	if goType == nil {
		return nil
	}
	return shape.Of(goType)
}

// GoType is the struct of a version of the kind, or nil.
func (k *Kind) GoType(version string) reflect.Type {
	switch kind := k.WithVersion(version); kind.GroupVersion() {
	case apiextensionsv1.SchemeGroupVersion:
		return reflect.TypeFor[apiextensionsv1.CustomResourceDefinition]()
	case apiextensionsv1beta1.SchemeGroupVersion:
		return reflect.TypeFor[apiextensionsv1beta1.CustomResourceDefinition]()
	case apiregistrationv1.SchemeGroupVersion, schema.GroupVersion{Group: apiregistrationv1.GroupName, Version: "v1beta1"}:
		return reflect.TypeFor[apiregistrationv1.APIService]()
	case schema.GroupVersion{Group: "autoscaling", Version: "v2beta2"}:
		return k.GoType("v2") // promoted unchanged
	default:
		return scheme.Scheme.AllKnownTypes()[kind]
	}
}

// Preferred returns the best version of the kind that a Kubernetes version serves,
// which for the extensions group lies in another group. The kind is nil when there is none.
func (k *Kind) Preferred(minor int) (*Kind, Version) {
	kinds := []*Kind{k}
	if k.Group == "extensions" {
		kinds = append(slices.DeleteFunc(slices.Clone(Named(k.Kind)), func(other *Kind) bool { return other == k }), k)
	}
	for _, kind := range kinds {
		for _, version := range kind.Versions {
			if version.servedBy(minor) {
				return kind, version
			}
		}
	}
	return nil, Version{}
}
