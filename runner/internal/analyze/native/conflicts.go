package native

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// conflicts finds the objects that two deployers' units apply with different content.
func conflicts(set *manifest.Set, objects []*manifest.Object) (findings []manifest.Finding) {
	if len(set.Repeats) == 0 {
		return nil
	}
	first := map[manifest.Identity]*manifest.Object{}
	for _, object := range slices.Concat(objects, set.Repeats) {
		earlier := first[object.Identity()]
		switch {
		// Each unit may fill in an unknown name in its own way.
		case !isKeptInSync(object), object.HasUnknownIdentity():
		case earlier == nil:
			first[object.Identity()] = object
		case earlier.Delivery != object.Delivery && !isOneOwnerTwice(earlier.Delivery.Owner, object.Delivery.Owner):
			if finding, differ := conflict(earlier, object); differ {
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

// isOneOwnerTwice reports whether two owners are rival definitions of one object. A cluster holds one at a time, and their own conflict is the finding.
func isOneOwnerTwice(a, b *manifest.Object) bool {
	return a != nil && b != nil && a != b && a.Identity() == b.Identity() && isKeptInSync(a) && isKeptInSync(b)
}

// isKeptInSync reports whether a deployer undoes another's changes to the object.
func isKeptInSync(object *manifest.Object) bool {
	const flux = "kustomize.toolkit.fluxcd.io/"
	delivery := object.Delivery
	switch {
	case !delivery.Claimed, object.IsHook(), object.Name == "":
		return false
	case object.StandIn:
		return false // Most of its fields are not known.
	case delivery.Owner != nil && manifest.IsTrue(delivery.Owner.Value, "spec", "suspend"):
		return false
	case delivery.Applier == manifest.Helm:
		return object.Kind != "CustomResourceDefinition" // Those of crds/ are only ever created.
	case delivery.Applier == manifest.Flux:
		return slices.Contains([]string{"", "override"}, strings.ToLower(object.Annotation(flux+"ssa"))) && object.Annotation(flux+"reconcile") != "disabled"
	}
	return true
}

func conflict(earlier, later *manifest.Object) (finding manifest.Finding, differ bool) {
	paths := differences(earlier.Value, later.Value, nil)
	paths = slices.DeleteFunc(paths, func(path manifest.Path) bool {
		return path.Within(manifest.Path{"apiVersion"}) || path.Within(manifest.Path{"metadata", "namespace"}) ||
			slices.ContainsFunc(slices.Concat(earlier.Unknown, later.Unknown), path.Within)
	})
	if len(paths) == 0 {
		return finding, false
	}
	serious := slices.IndexFunc(paths, func(path manifest.Path) bool { return !isMarking(path, earlier, later) })
	path := paths[max(0, serious)]
	finding = manifest.Finding{
		Object: later, Path: path, Related: []manifest.Related{{Message: "the other definition", Object: earlier, Path: path}},
		Message: fmt.Sprintf("%s and %s both apply it, and differ in `%s`, so each undoes the other", earlier.Delivery.Unit, later.Delivery.Unit, path),
	}
	switch {
	case earlier.Delivery.Owner != nil && earlier.Delivery.Owner == later.Delivery.Owner:
		finding.Severity, finding.Remedy = manifest.Warning, "Remove one, unless it is meant to be overridden."
		finding.Message = fmt.Sprintf("a later source of %s defines it too, so this one is never applied", later.Delivery.Unit)
	case serious < 0:
		finding.Severity = manifest.Warning
	}
	return finding.Doubted(slices.Concat(earlier.Delivery.Doubts, earlier.Doubts)...), true
}

var stamp = regexp.MustCompile(`^(app\.kubernetes\.io|helm\.sh|[a-z.]*(argoproj|fluxcd)\.io)/`)

// isMarking reports whether a difference is only a label or annotation that one lacks, or that says who applies it.
func isMarking(path manifest.Path, a, b *manifest.Object) bool {
	if !path.Within(manifest.Path{"metadata", "labels"}) && !path.Within(manifest.Path{"metadata", "annotations"}) {
		return false
	}
	return path.Lookup(a.Value) == nil || path.Lookup(b.Value) == nil || stamp.MatchString(manifest.Text(path[len(path)-1]))
}

// differences lists the innermost paths at which two values differ.
func differences(a, b any, path manifest.Path) (paths []manifest.Path) {
	ours, theirs := manifest.Map(a), manifest.Map(b)
	switch {
	case reflect.DeepEqual(a, b):
	case (ours != nil || a == nil) && (theirs != nil || b == nil):
		keys := slices.Concat(slices.Collect(maps.Keys(ours)), slices.Collect(maps.Keys(theirs)))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			paths = append(paths, differences(ours[key], theirs[key], path.Child(key))...)
		}
	case len(manifest.List(a)) > 0 && len(manifest.List(a)) == len(manifest.List(b)):
		for i, item := range manifest.List(a) {
			paths = append(paths, differences(item, manifest.List(b)[i], path.Child(i))...)
		}
	default:
		paths = append(paths, path)
	}
	return paths
}
