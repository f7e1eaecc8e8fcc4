package infer

import (
	"reflect"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/infer/layout"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// lendDeployersObjects lets the sets that are not a cluster by themselves, such as an application that is switched
// off, look up the sources and dependencies of the others. Argo CD's projects are sought in the whole repository.
func (s *survey) lendDeployersObjects(targets []*target) {
	objects := parallel.Map(targets, func(t *target) []*manifest.Object { return manifest.ObjectsOf(t.sets) })
	for _, deployer := range s.Deployers {
		var owned, projects []*manifest.Object
		for i, t := range targets {
			for _, object := range objects[i] {
				switch {
				case !deployer.Owns(object):
				case object.Kind == "AppProject":
					projects = append(projects, object)
				case !t.isUndeployed() && deployer.Tool() == manifest.Flux:
					owned = append(owned, object)
				}
			}
		}
		projects = agreed(projects)
		for _, t := range targets {
			for _, set := range t.sets {
				if !slices.ContainsFunc(set.Objects, deployer.Owns) {
					continue
				}
				layout.AddContext(set, notAmong(projects, set))
				set.Suppliers = slices.Concat(set.Suppliers, projectSuppliers(set, projects, targets))
				if t.deployment.SelfApplied == nil && (t.inferred || t.open || t.isUndeployed() || !t.isApex()) {
					layout.AddContext(set, owned)
				}
			}
		}
	}
}

// agreed returns one project of each name. It drops the spec if the definitions differ or one of them is not deployed.
func agreed(projects []*manifest.Object) (distinct []*manifest.Object) {
	for _, project := range projects {
		i := slices.IndexFunc(distinct, func(other *manifest.Object) bool { return other.Name == project.Name })
		if i < 0 {
			i, distinct = len(distinct), append(distinct, project)
		}
		if project.Delivery.IsUndeployed() || !reflect.DeepEqual(project.Value["spec"], distinct[i].Value["spec"]) {
			distinct[i] = distinct[i].With(manifest.Path{"spec"}, nil)
		}
	}
	return distinct
}

func notAmong(projects []*manifest.Object, set *manifest.Set) []*manifest.Object {
	return slices.DeleteFunc(slices.Clone(projects), func(project *manifest.Object) bool {
		return slices.ContainsFunc(set.Objects, func(own *manifest.Object) bool { return own.Kind == project.Kind && own.Name == project.Name })
	})
}

// projectSuppliers returns the unseen charts of other sets whose values name a project that the set misses.
func projectSuppliers(set *manifest.Set, projects []*manifest.Object, targets []*target) (suppliers []manifest.Supplier) {
	var missed []string
	for _, object := range set.Objects {
		name := object.Text("spec", "project")
		if object.Is("argoproj.io", "Application") && name != "" && name != "default" && !slices.Contains(missed, name) &&
			!slices.ContainsFunc(projects, func(project *manifest.Object) bool { return project.Name == name }) {
			missed = append(missed, name)
		}
	}
	if len(projects) == 0 || len(missed) == 0 {
		return nil
	}
	for _, t := range targets {
		for _, other := range t.sets {
			for _, supplier := range other.Suppliers {
				namesOne := slices.ContainsFunc(missed, func(name string) bool { return strings.Contains(supplier.Values, name) })
				supplier.Given = nil // Its values are checked in its own set.
				if namesOne && other != set && !t.isUndeployed() && !slices.Contains(suppliers, supplier) {
					suppliers = append(suppliers, supplier)
				}
			}
		}
	}
	return suppliers
}
