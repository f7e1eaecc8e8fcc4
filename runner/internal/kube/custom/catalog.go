// Package custom validates custom resources and their definitions with the API server's own libraries.
package custom

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Catalog holds every CRD of a run. It reads no more of one than its names until it is asked for more.
type Catalog struct {
	minor    int
	byObject map[*manifest.Object]*Definition
	bySet    map[*manifest.Set]map[schema.GroupKind][]*Definition
	// shared has the CRDs of all the sets, and given those from --crds and the store.
	shared map[schema.GroupKind][]*Definition
	given  map[schema.GroupKind][]*Definition
	// kinds lists the defined kinds of each group.
	kinds map[string][]string
}

// IsCRD reports whether an object is a CustomResourceDefinition, of any version.
func IsCRD(object *manifest.Object) bool {
	return object.Kind == "CustomResourceDefinition" && object.Group() == "apiextensions.k8s.io"
}

// NewCatalog collects the CRDs of sets, and after them those given apart, for a server of version 1.minor.
func NewCatalog(sets []*manifest.Set, given []*manifest.Object, minor int) *Catalog {
	c := &Catalog{
		minor:    minor,
		byObject: map[*manifest.Object]*Definition{},
		bySet:    map[*manifest.Set]map[schema.GroupKind][]*Definition{},
		shared:   map[schema.GroupKind][]*Definition{},
		given:    map[schema.GroupKind][]*Definition{},
		kinds:    map[string][]string{},
	}
	for _, set := range sets {
		own := map[schema.GroupKind][]*Definition{}
		for _, objects := range [][]*manifest.Object{set.Objects, set.Repeats, set.Context} {
			for i, object := range objects {
				if !IsCRD(object) {
					continue
				}
				definition := c.add(object, c.shared)
				if !slices.Contains(definition.deliveries, object.Delivery) {
					definition.deliveries = append(definition.deliveries, object.Delivery)
				}
				definition.judged = definition.judged || (i < len(set.Objects) && set.Objects[i] == object)
				if own[definition.Kind] == nil || slices.Contains(set.Repeats, object) {
					own[definition.Kind] = append(own[definition.Kind], definition)
				}
			}
		}
		c.bySet[set] = own
	}
	for _, object := range given {
		if IsCRD(object) {
			c.add(object, c.given)
		}
	}
	return c
}

// add shares one Definition among equal CRDs, since every overlay of a base renders its own copy.
func (c *Catalog) add(object *manifest.Object, tier map[schema.GroupKind][]*Definition) *Definition {
	if known := c.byObject[object]; known != nil {
		return known
	}
	definition := NewDefinition(object)
	definition.minor = c.minor
	kind := definition.Kind
	if i := slices.IndexFunc(tier[kind], func(other *Definition) bool { return sameDefinition(other.Object, object) }); i >= 0 {
		definition = tier[kind][i]
	} else if kind.Group != "" && kind.Kind != "" {
		tier[kind] = append(tier[kind], definition)
		c.kinds[kind.Group] = append(c.kinds[kind.Group], kind.Kind)
	}
	c.byObject[object] = definition
	return definition
}

func sameDefinition(a, b *manifest.Object) bool {
	approval := manifest.Path{"metadata", "annotations", approvalAnnotation}
	return a.APIVersion == b.APIVersion && a.Name == b.Name &&
		reflect.DeepEqual(approval.Lookup(a.Value), approval.Lookup(b.Value)) && reflect.DeepEqual(a.Value["spec"], b.Value["spec"])
}

// Find returns the CRDs that may govern an object of sets. One that is only for tests, or is not deployed, counts only if there is no other.
func (c *Catalog) Find(object *manifest.Object, version string, sets []*manifest.Set) []*Definition {
	isSure := func(definition *Definition) bool {
		_, doubtful := definition.DoubtFor(object)
		return !doubtful
	}
	if found := c.find(object.GroupKind(), version, sets, isSure); found != nil {
		return found
	}
	return c.find(object.GroupKind(), version, sets, func(*Definition) bool { return true })
}

// DoubtFor says why the CRD may not be the one that governs an object.
func (d *Definition) DoubtFor(object *manifest.Object) (doubt manifest.Doubt, found bool) {
	for _, from := range d.deliveries {
		if !from.IsUndeployed() && (from.Fixture == "" || from.Fixture == object.Delivery.Fixture) || from == object.Delivery {
			return doubt, false
		}
		if from.IsUndeployed() && object.Delivery.IsUndeployed() {
			return doubt, false
		}
	}
	return manifest.Doubt{Why: "the only CRD at hand is for tests, or is not deployed"}, len(d.deliveries) > 0
}

// find looks for usable CRDs in this order: those of the object's own sets, those of other sets that serve
// the version, and the first given one that serves it. If none does, it returns one that does not.
func (c *Catalog) find(kind schema.GroupKind, version string, sets []*manifest.Set, usable func(*Definition) bool) []*Definition {
	shared := slices.DeleteFunc(slices.Clone(c.shared[kind]), func(definition *Definition) bool { return !usable(definition) })
	if len(shared)+len(c.given[kind]) == 0 {
		return nil
	}
	var found []*Definition
	for _, set := range sets {
		for _, own := range c.bySet[set][kind] {
			if usable(own) && !own.Predates(version) && !slices.Contains(found, own) {
				found = append(found, own)
			}
		}
	}
	if len(found) > 0 {
		return found
	}
	for _, definition := range shared {
		if definition.serves(version) {
			found = append(found, definition)
		}
	}
	if len(found) > 0 {
		return found
	}
	if i := slices.IndexFunc(c.given[kind], func(definition *Definition) bool { return definition.serves(version) }); i >= 0 {
		return c.given[kind][i : i+1]
	}
	return slices.Concat(shared, c.given[kind])[:1]
}

// Misspelt reports a kind without a CRD that is one slip from a kind that has one.
func (c *Catalog) Misspelt(kind schema.GroupKind) (manifest.Finding, bool) {
	meant := hint.Closest(kind.Kind, c.kinds[kind.Group], hint.Slip)
	if meant == "" {
		return manifest.Finding{}, false
	}
	finding := manifest.Finding{
		Rule:    builtin.RuleUnknownKind,
		Message: fmt.Sprintf("no CRD defines the kind %s in %s: did you mean `%s`?", hint.Literal(kind.Kind), kind.Group, meant),
		Path:    manifest.Path{"kind"},
	}
	// The group may have kinds whose CRDs are not at hand, but none that differs only in case.
	if !strings.EqualFold(meant, kind.Kind) {
		finding.Severity = manifest.Warning
	} else {
		finding.Edit = &manifest.Edit{Path: finding.Path, Value: meant}
	}
	return finding, true
}
