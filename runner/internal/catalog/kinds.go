package catalog

import (
	"cmp"
	"slices"
	"strings"

	k8sschema "k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// The classes that METADATA's kinds and needs may name.
const (
	AnyKind      = "Any"
	WorkloadKind = "Workload"
)

// AnyGroup stands for every API group in what Expand returns.
const AnyGroup = "*"

// Workloads maps each kind that has a pod template to the template's path.
type Workloads map[k8sschema.GroupKind]manifest.Path

// Kinds is a list of kinds in which AnyGroup and AnyKind are wildcards.
type Kinds []k8sschema.GroupKind

// Expand resolves names as METADATA writes them, in a stable order.
func (w Workloads) Expand(names []string) Kinds {
	var kinds Kinds
	for _, name := range names {
		if name == WorkloadKind {
			for kind := range w {
				kinds = append(kinds, kind)
			}
			continue
		}
		group, kind, grouped := strings.Cut(name, "/")
		groups := []string{group}
		if !grouped {
			kind, groups = name, kube.BuiltInGroups(name)
		}
		if len(groups) == 0 {
			groups = []string{AnyGroup}
		}
		for _, group := range groups {
			kinds = append(kinds, k8sschema.GroupKind{Group: group, Kind: kind})
		}
	}
	slices.SortFunc(kinds, func(a, b k8sschema.GroupKind) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Group, b.Group))
	})
	return slices.Compact(kinds)
}

// Include reports whether kind is among them.
func (k Kinds) Include(kind k8sschema.GroupKind) bool {
	return slices.ContainsFunc(k, func(listed k8sschema.GroupKind) bool {
		return (listed.Group == AnyGroup || listed.Group == kind.Group) && (listed.Kind == AnyKind || listed.Kind == kind.Kind)
	})
}
