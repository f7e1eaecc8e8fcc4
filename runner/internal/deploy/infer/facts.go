package infer

import (
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// foundedBy lists the namespaces that a unit both creates and puts objects in.
func foundedBy(applied *deploy.Applied) (namespaces []string) {
	objects, filled := applied.Objects(), map[string]bool{}
	for _, object := range objects {
		filled[object.Namespace] = filled[object.Namespace] || !object.Is("", "Namespace")
	}
	for _, object := range objects {
		if object.Is("", "Namespace") && filled[object.Name] {
			namespaces = append(namespaces, object.Name)
		}
	}
	return namespaces
}

// suppliersOf lists a unit's unseen parts. An upstream one is like any other in the namespaces that the unit itself uses.
func suppliersOf(applied *deploy.Applied) []manifest.Supplier {
	suppliers := slices.Clone(applied.Suppliers)
	for i, part := range applied.Suppliers {
		if part.Given != nil {
			suppliers[i].Given = part.Given.Copy()
			suppliers[i].Given.Delivery = applied.Delivery
		}
		if !part.Upstream {
			continue
		}
		namespaces := []string{applied.Unit.Target.Namespace}
		for _, object := range applied.Objects() {
			if namespaces = append(namespaces, object.Namespace); object.Is("", "Namespace") {
				namespaces = append(namespaces, object.Name)
			}
		}
		for _, namespace := range slices.Compact(slices.Sorted(slices.Values(namespaces))) {
			if namespace != "" {
				suppliers = append(suppliers, manifest.Supplier{Namespace: namespace, Gap: part.Gap})
			}
		}
	}
	return suppliers
}

// noteUnfilled tells each set which of its texts are not yet what the cluster will get.
func noteUnfilled(sets []*manifest.Set) {
	for _, set := range sets {
		set.Unfilled = map[string]string{}
		for _, text := range slices.Concat(parallel.Map(slices.Concat(set.Objects, set.Context), unfilledIn)...) {
			set.Unfilled[text] = deploy.GlobOf(text)
		}
	}
}

// longestName is the length past which a text is no name, label or key, and so bears on no reference.
const longestName = 512

// unfilledIn returns the values that the deployer fills in later, or the placeholders where no deployer is known.
func unfilledIn(object *manifest.Object) (texts []string) {
	for _, path := range object.Unknown {
		if text, isText := path.Lookup(object.Value).(string); isText && len(text) <= longestName {
			texts = append(texts, text)
		}
	}
	if object.Delivery.Claimed && len(object.Unknown) == 0 {
		return texts
	}
	if written, isWritten := parse.TextOf(object); isWritten && len(object.Unknown) == 0 && !mayBeUnfilled(written) {
		return texts
	}
	manifest.EachText(object.Value, func(text string) {
		if len(text) > longestName || !mayBeUnfilled(text) {
			return
		}
		if deploy.HasVariable(text) || !object.Delivery.Claimed && deploy.HasPlaceholder(text) {
			texts = append(texts, text)
		}
	})
	return texts
}

// mayBeUnfilled is a quick test for the marks of a variable or placeholder.
func mayBeUnfilled(text string) bool {
	return strings.Contains(text, "$") || strings.Contains(text, "<") || strings.Contains(text, "__")
}
