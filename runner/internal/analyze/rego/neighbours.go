package rego

import (
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/infer/layout"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// neighbours knows what the inferred sets of a run hold.
type neighbours struct {
	byName      map[string]*manifest.Set
	definitions map[definitionKey][]member
	pods        map[label][]member
	workloads   catalog.Workloads

	// faults holds the broken references of each set, and together the answers of layout.MayShareCluster.
	faults   map[fault]bool
	together map[[2]*manifest.Set]bool
}

type (
	member struct {
		object *manifest.Object
		set    *manifest.Set
	}
	definitionKey struct{ kind, namespace, name string }
	label         struct{ namespace, key, value string }
	fault         struct {
		object          *manifest.Object
		set, rule, path string
	}
)

// doubtTheCut doubts the reference errors that may come only from how the tree was cut into sets.
func doubtTheCut(findings []manifest.Finding, all []*manifest.Set, setup analyze.Setup) {
	var errors []*manifest.Finding
	faults := map[fault]bool{}
	for i := range findings {
		finding := &findings[i]
		rule := setup.Catalog.Rule(finding.Rule)
		if rule.Category != "references" || finding.Object == nil || len(finding.Sets) != 1 {
			continue
		}
		faults[faultIn(finding.Sets[0], finding)] = true
		if finding.Severity != manifest.Warning && rule.Severity == manifest.Error {
			errors = append(errors, finding)
		}
	}
	if len(errors) == 0 || len(all) < 2 {
		return
	}
	n := newNeighbours(all, faults, setup.Settings.Workloads)
	for _, finding := range errors {
		if why := n.doubt(finding); why != "" {
			*finding = finding.Doubted(manifest.Doubt{Why: why})
			finding.Remedy = "If these are deployed together, name them as one of the `sets` in the config. Otherwise correct the reference."
		}
	}
}

func faultIn(set string, finding *manifest.Finding) fault {
	return fault{object: finding.Object, set: set, rule: finding.Rule, path: finding.Path.String()}
}

func newNeighbours(all []*manifest.Set, faults map[fault]bool, workloads catalog.Workloads) *neighbours {
	n := &neighbours{
		byName: map[string]*manifest.Set{}, definitions: map[definitionKey][]member{}, pods: map[label][]member{},
		workloads: workloads, faults: faults, together: map[[2]*manifest.Set]bool{},
	}
	for _, set := range all {
		n.byName[set.Name] = set
		for _, object := range set.Objects {
			n.definitions[keyOf(object)] = append(n.definitions[keyOf(object)], member{object, set})
			for key, value := range n.podLabels(object) {
				at := label{object.Namespace, key, fmt.Sprint(value)}
				n.pods[at] = append(n.pods[at], member{object, set})
			}
		}
	}
	return n
}

func keyOf(object *manifest.Object) definitionKey {
	return definitionKey{object.Kind, object.Namespace, object.Name}
}

func (n *neighbours) podLabels(object *manifest.Object) map[string]any {
	template, isWorkload := n.workloads[object.GroupKind()]
	if !isWorkload {
		return nil
	}
	labels, _ := template.Child("metadata", "labels").Lookup(object.Decoded).(map[string]any)
	return labels
}

// doubt says why the reference may hold after all, or returns "".
func (n *neighbours) doubt(finding *manifest.Finding) string {
	set := n.byName[finding.Sets[0]]
	beside := func(members []member, wanted func(member) bool) (member, bool) {
		i := slices.IndexFunc(members, func(other member) bool { return wanted(other) && n.mayShareCluster(set, other.set) })
		if i < 0 {
			return member{}, false
		}
		return members[i], true
	}
	if other, found := beside(n.definitions[keyOf(finding.Object)], func(other member) bool {
		return other.object == finding.Object && !n.faults[faultIn(other.set.Name, finding)]
	}); found {
		return fmt.Sprintf("the reference holds in the set %q", other.set.Name)
	}
	members, wanted := n.targets(finding, set)
	if other, found := beside(members, wanted); found {
		return fmt.Sprintf("%s %q of the set %q may be the one that is meant", other.object.Kind, other.object.Name, other.set.Name)
	}
	return ""
}

// targets returns objects of any set, and a test for those that the finding's field may refer to.
func (n *neighbours) targets(finding *manifest.Finding, set *manifest.Set) ([]member, func(member) bool) {
	wanted := finding.Reference
	if wanted == nil || !wanted.Absent {
		// The target lacks a port or key. That is certain, unless the set borrowed one of several definitions.
		if len(finding.Related) == 0 || !slices.Contains(set.Context, finding.Related[0].Object) {
			return nil, nil
		}
		target := finding.Related[0].Object
		return n.definitions[keyOf(target)], func(other member) bool { return other.object != target }
	}
	// Whichever label is taken, the pods that have them all come in the same order.
	for key, value := range wanted.Labels {
		return n.pods[label{wanted.Namespace, key, value}], func(other member) bool {
			// The set's own definition of the workload is the one that counts.
			isOwn := func(own member) bool { return own.set == set }
			return hasAll(n.podLabels(other.object), wanted.Labels) && !slices.ContainsFunc(n.definitions[keyOf(other.object)], isOwn)
		}
	}
	return n.definitions[definitionKey{wanted.Kind, wanted.Namespace, wanted.Name}], func(other member) bool { return !slices.Contains(set.Objects, other.object) }
}

func hasAll(labels map[string]any, wanted map[string]string) bool {
	for key, value := range wanted {
		if fmt.Sprint(labels[key]) != value {
			return false
		}
	}
	return true
}

func (n *neighbours) mayShareCluster(a, b *manifest.Set) bool {
	answer, known := n.together[[2]*manifest.Set{a, b}]
	if !known {
		answer = layout.MayShareCluster(a, b)
		n.together[[2]*manifest.Set{a, b}] = answer
	}
	return answer
}
