package deploy

import (
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Site is an object to follow, and the cluster around it.
type Site struct {
	Owner *manifest.Object
	// Parent is the unit that applies Owner.
	Parent *Applied

	pass *pass
}

// Root returns where the following began.
func (s Site) Root() *Root {
	return s.pass.root
}

// Cluster returns the name of the cluster that Owner is in.
func (s Site) Cluster() string {
	return s.Parent.Unit.Target.Cluster
}

// Find returns the object of that name in Owner's cluster, or nil. One that is written without a namespace may be in any.
func (s Site) Find(group, kind, namespace, name string) *manifest.Object {
	var found *manifest.Object
	for _, object := range s.ask(query{s.Cluster(), group, kind, name}) {
		if object.Namespace == namespace || found == nil && object.Text("metadata", "namespace") == "" && !object.Delivery.Claimed {
			found = object
		}
	}
	return found
}

// All returns the objects of a kind in a cluster, or those of a whole group if kind is empty.
func (s Site) All(cluster, group, kind string) []*manifest.Object {
	return s.ask(query{cluster: cluster, group: group, kind: kind})
}

// Everywhere returns the objects of a kind in Owner's cluster, and those that are written anywhere else in the repository.
func (s Site) Everywhere(group, kind string) []*manifest.Object {
	found := slices.Clone(s.All(s.Cluster(), group, kind))
	for _, object := range s.pass.Around {
		if object.Is(group, kind) {
			found = append(found, object)
		}
	}
	return found
}

func (s Site) ask(asked query) []*manifest.Object {
	answer := s.pass.find(asked)
	if !s.pass.asked[asked] {
		s.pass.asked[asked], s.pass.lookups = true, append(s.pass.lookups, lookup{asked, answer})
	}
	return answer
}

// Unit returns a unit of Owner's that stays in its cluster.
func (s Site) Unit(source Source) *Unit {
	return &Unit{Name: s.Owner.String(), Source: source, Target: Target{Cluster: s.Cluster(), Shared: s.Parent.Unit.Target.Shared}}
}

// Gives returns the units of an Owner that has nothing to render.
func (s Site) Gives(output Output) []*Unit {
	return []*Unit{s.Unit(Ready(output))}
}

// StandIn returns an object that is known only by its name, since a field of Owner makes it or shows that it exists.
func (s Site) StandIn(apiVersion, kind, namespace, name string, field manifest.Path) *manifest.Object {
	metadata := map[string]any{"name": name}
	if namespace != "" {
		metadata["namespace"] = namespace
	}
	object := manifest.NewObject(map[string]any{"apiVersion": apiVersion, "kind": kind, "metadata": metadata}, manifest.Stamped{From: s.Owner.Origin, At: field})
	object.StandIn = true
	return object
}
