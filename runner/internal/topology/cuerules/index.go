package cuerules

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
)

// index finds a set's objects by what selectors ask for, so that no entry scans the set.
type index struct {
	objects    []*manifest.Object
	byIdentity map[manifest.Identity]*manifest.Object
	byTrait    map[trait][]*manifest.Object
	kinds      []schema.GroupKind
	plurals    map[schema.GroupKind]string
	resolved   map[resourceType][]schema.GroupKind
}

// trait is something that an object of one kind has: a namespace, a label, an owner. With
// only its kind set, every object of the kind has it.
type trait struct {
	kind              schema.GroupKind
	field, key, value string
}

func newIndex(set *manifest.Set) *index {
	x := &index{
		byIdentity: map[manifest.Identity]*manifest.Object{},
		byTrait:    map[trait][]*manifest.Object{},
		plurals:    map[schema.GroupKind]string{},
		resolved:   map[resourceType][]schema.GroupKind{},
	}
	all := slices.Concat(set.Context, set.Objects)
	for _, object := range all {
		x.byIdentity[topology.RefOf(object).Identity()] = object
	}
	for _, object := range all {
		if x.byIdentity[topology.RefOf(object).Identity()] == object {
			x.add(object)
		}
	}
	return x
}

func (x *index) add(object *manifest.Object) {
	kind := object.GroupKind()
	if x.byTrait[trait{kind: kind}] == nil {
		x.kinds = append(x.kinds, kind)
	}
	x.objects = append(x.objects, object)
	put := func(field, key, value string) {
		has := trait{kind, field, key, value}
		x.byTrait[has] = append(x.byTrait[has], object)
	}
	put("", "", "")
	put("namespace", "", object.Namespace)
	for _, field := range []string{"labels", "annotations"} {
		pairs := manifest.Map(object.Decoded, "metadata", field)
		for key := range pairs {
			put(field, key, manifest.Text(pairs, key))
		}
	}
	for _, owner := range ownersOf(object) {
		put("owner", manifest.Text(owner, "kind"), manifest.Text(owner, "name"))
	}
	if object.Kind == "CustomResourceDefinition" {
		defined := schema.GroupKind{Group: manifest.Text(object.Decoded, "spec", "group"), Kind: manifest.Text(object.Decoded, "spec", "names", "kind")}
		x.plurals[defined] = manifest.Text(object.Decoded, "spec", "names", "plural")
	}
}

// kindsOf gives the kinds in the set that t names.
func (x *index) kindsOf(t resourceType) []schema.GroupKind {
	kinds, ok := x.resolved[t]
	if !ok {
		for _, kind := range x.kinds {
			if (t.AnyGroup || t.Group == kind.Group) && (kube.NamesKind(t.Word, kind.Kind) || strings.EqualFold(t.Word, x.plurals[kind])) {
				kinds = append(kinds, kind)
			}
		}
		x.resolved[t] = kinds
	}
	return kinds
}

// isSubject reports whether a rule for t applies to object. A rule reads the object's fields,
// so one that names a version holds for that version alone.
func (x *index) isSubject(t resourceType, object *manifest.Object) bool {
	return (t.APIVersion == "" || t.APIVersion == object.APIVersion) && slices.Contains(x.kindsOf(t), object.GroupKind())
}

// named finds an object in the namespace, or a cluster-scoped one.
func (x *index) named(t resourceType, namespace, name string) *manifest.Object {
	for _, kind := range x.kindsOf(t) {
		for _, scope := range []string{namespace, ""} {
			if object := x.byIdentity[manifest.Identity{Group: kind.Group, Kind: kind.Kind, Namespace: scope, Name: name}]; object != nil {
				return object
			}
		}
	}
	return nil
}

// refTo spells out an object that is not in the set.
func (x *index) refTo(t resourceType, namespace, name string) manifest.Ref {
	ref := manifest.Ref{APIVersion: cmp.Or(t.APIVersion, t.Group+"/"), Kind: t.Word, Namespace: namespace, Name: name}
	if kinds := x.kindsOf(t); len(kinds) > 0 {
		sibling := x.byTrait[trait{kind: kinds[0]}][0]
		ref.APIVersion, ref.Kind = sibling.APIVersion, sibling.Kind
		if sibling.Namespace == "" {
			ref.Namespace = ""
		}
	} else if known, ok := t.builtIn(); ok {
		ref.APIVersion, ref.Kind = known.ToAPIVersionAndKind()
	}
	if kube.IsClusterScoped(ref.GroupKind()) {
		ref.Namespace = ""
	}
	return ref
}

// search finds what an entry selects by namespace, labels, annotations and owner.
func (x *index) search(e entry, parent *manifest.Object) []*manifest.Object {
	var found []*manifest.Object
	for _, kind := range x.kindsOf(e.Target) {
		fewest := x.byTrait[trait{kind: kind}]
		narrow := func(field, key, value string) {
			if having := x.byTrait[trait{kind, field, key, value}]; len(having) < len(fewest) {
				fewest = having
			}
		}
		if e.Namespace != "" && fewest[0].Namespace != "" {
			narrow("namespace", "", e.Namespace)
		}
		if e.Owned {
			narrow("owner", parent.Kind, parent.Name)
		}
		for key, value := range e.Labels {
			narrow("labels", key, value)
		}
		for key, value := range e.Annotations {
			narrow("annotations", key, value)
		}
		for _, object := range fewest {
			if object != parent && e.selects(object, parent) {
				found = append(found, object)
			}
		}
	}
	return found
}

func (e entry) selects(object, parent *manifest.Object) bool {
	return (e.Namespace == "" || object.Namespace == "" || e.Namespace == object.Namespace) &&
		(!e.Owned || owns(parent, object)) &&
		hasAll(object, "labels", e.Labels) && hasAll(object, "annotations", e.Annotations)
}

func hasAll(object *manifest.Object, field string, wanted map[string]string) bool {
	for key, value := range wanted {
		if have, ok := (manifest.Path{"metadata", field, key}).Lookup(object.Decoded).(string); !ok || have != value {
			return false
		}
	}
	return true
}

func owns(parent, object *manifest.Object) bool {
	if parent.Namespace != "" && parent.Namespace != object.Namespace {
		return false
	}
	uid := manifest.Text(parent.Decoded, "metadata", "uid")
	return slices.ContainsFunc(ownersOf(object), func(owner any) bool {
		named := manifest.Ref{APIVersion: manifest.Text(owner, "apiVersion"), Kind: manifest.Text(owner, "kind")}
		return named.GroupKind() == parent.GroupKind() && manifest.Text(owner, "name") == parent.Name &&
			(uid == "" || cmp.Or(manifest.Text(owner, "uid"), uid) == uid)
	})
}

func ownersOf(object *manifest.Object) []any {
	return manifest.List(object.Decoded, "metadata", "ownerReferences")
}
