// Package deploy is the model of what a repository deploys: units, their targets, and the worklist that follows them.
//
// The packages below it either turn a unit into objects (helm, kustomize, directory), or find further units
// in those objects (flux, argocd, helmfile). Package infer decides where to start, and what to do with the rest.
package deploy

import (
	"cmp"
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Unit is one thing that gets applied.
type Unit struct {
	// Name is for people, such as "Kustomization flux-system/apps".
	Name    string
	Source  Source
	Target  Target
	Applier manifest.Applier
	Method  manifest.Method
	// NeedsNamespace says that the applier refuses an object that names none.
	NeedsNamespace bool
	// Folder is the real path of the chart, kustomization or folder that it is made from, if there is one.
	// Top is that of the folder from which its deployer counts paths.
	Folder, Top string
	// AskedAt is the owner's field that names the folder. Faults are shown there if it was fetched.
	AskedAt manifest.Path

	// Finish, if set, is what the applier does to the rendered output, such as filling in variables.
	Finish func(Output) Output
	// Late says that the unit is slow to render and depends on other objects of its cluster, so it is rendered after the others.
	Late bool
	// Doubts hold for every error in the unit, and in the units that it leads to.
	Doubts []manifest.Doubt
}

// Target is where a unit's objects go.
type Target struct {
	// Cluster is empty for the cluster that the root is applied to.
	Cluster string
	// Shared says that this name means the same cluster under every root, as Argo CD's destinations do.
	Shared bool
	// Namespace is for objects that name none.
	Namespace string
}

// Source is what a unit is made from, with its parameters.
type Source interface {
	// Key is equal for sources that render the same. It is empty for one that is not worth remembering.
	Key() string
	// Paths lists the real paths of files that rendering will use, as far as that can be told without it.
	Paths() []string
	// Render may run at the same time as that of other sources.
	Render(ctx context.Context) Output
}

// Applied is a unit with what came of it.
type Applied struct {
	Unit *Unit
	// Parent is the unit that led to this one, or nil for a root.
	Parent *Applied
	// Delivery is shared by the objects of Output.
	Delivery *manifest.Delivery
	Output
}

// Root returns the unit that nothing led to.
func (a *Applied) Root() *Applied {
	for a.Parent != nil {
		a = a.Parent
	}
	return a
}

// deliver makes a unit's objects what the cluster receives.
func (w *Worklist) deliver(unit *Unit, output Output, parent *Applied, owner *manifest.Object) *Applied {
	delivery := &manifest.Delivery{Unit: unit.Name, Owner: owner, Applier: unit.Applier, Method: unit.Method, Claimed: parent != nil, Doubts: unit.Doubts}
	delivery.NeedsNamespace = unit.NeedsNamespace
	if parent != nil {
		delivery.Doubts = slices.Concat(parent.Delivery.Doubts, unit.Doubts)
	}
	if output.HasChart {
		delivery.Again = func(ctx context.Context) []*manifest.Object {
			return w.deliver(unit, unit.Source.Render(again(ctx)), parent, owner).Objects()
		}
	}
	if unit.Finish != nil {
		output = unit.Finish(output)
	}
	output = withEncryptedAsGaps(w.Tree, withoutCache(w.Cache, unit, output))
	if delivery.Claimed {
		output.Findings = slices.Clone(output.Findings)
		for i, finding := range output.Findings {
			output.Findings[i].Doubts = slices.DeleteFunc(slices.Clone(finding.Doubts), func(doubt manifest.Doubt) bool { return doubt.ByHand })
		}
	}
	opaque := false
	output = output.Map(func(object *manifest.Object) *manifest.Object {
		if isOpaque(object) {
			opaque = true
			return nil
		}
		object = decrypted(object).Copy()
		object.Namespace, object.Delivery = cmp.Or(object.Namespace, unit.Target.Namespace, w.Namespace), delivery
		return object
	})
	if opaque {
		output.Miss(manifest.AnyNamespace)
	}
	if objects := output.Objects(); unit.Applier != "" && slices.ContainsFunc(objects, (*manifest.Object).IsHook) {
		for _, object := range objects {
			delivery.Members = append(delivery.Members, object.Ref)
		}
	}
	return &Applied{Unit: unit, Parent: parent, Delivery: delivery, Output: output}
}

// belongTo makes the unit's own findings and gaps those of its owner.
func (a *Applied) belongTo(owner *manifest.Object) {
	a.Delivery.Owner, a.Findings, a.Gaps = owner, slices.Clone(a.Findings), slices.Clone(a.Gaps)
	adopt := func(finding *manifest.Finding) {
		if finding.Object == nil && finding.Location.File == "" {
			finding.Object = owner
		}
	}
	for i := range a.Findings {
		adopt(&a.Findings[i])
	}
	for i := range a.Gaps {
		adopt(&a.Gaps[i].Finding)
	}
}
