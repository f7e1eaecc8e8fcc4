package deploy

import (
	"cmp"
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

// Cluster returns the one that Owner is in.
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

// Peers returns the objects of a kind in Owner's cluster, and those that are written anywhere else in the repository.
func (s Site) Peers(group, kind string) []*manifest.Object {
	peers := slices.Clone(s.All(s.Cluster(), group, kind))
	for _, object := range s.pass.Around {
		if object.Is(group, kind) {
			peers = append(peers, object)
		}
	}
	return peers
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

// query asks for the objects of a group, of a kind, or for those of them with a name.
type query struct {
	cluster, group, kind, name string
}

// lookup is the first answer that a query got in a pass.
type lookup struct {
	query  query
	answer []*manifest.Object
}

// find remembers its answer until further units are known.
func (p *pass) find(asked query) []*manifest.Object {
	if p.answers == nil || p.answeredUpTo != len(p.known.applied) {
		p.answers, p.answeredUpTo = map[query][]*manifest.Object{}, len(p.known.applied)
	}
	if _, known := p.answers[asked]; !known {
		p.answers[asked] = p.search(asked)
	}
	return p.answers[asked]
}

// search answers from the objects of this pass, and from those of the last that have not come up again yet.
func (p *pass) search(asked query) []*manifest.Object {
	latest := map[manifest.Identity]*manifest.Object{}
	for _, known := range []*pass{p.earlier, p} {
		if known == nil {
			continue
		}
		for _, object := range known.known.find(asked) {
			// A root's object gives way to the version that a deployer applies.
			if other := latest[object.Identity()]; other == nil || object.Delivery.Claimed || !other.Delivery.Claimed {
				latest[object.Identity()] = object
			}
		}
	}
	found := make([]*manifest.Object, 0, len(latest))
	for _, object := range latest {
		found = append(found, object)
	}
	slices.SortFunc(found, func(a, b *manifest.Object) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return found
}

// inventory holds the units of a pass. It indexes them only when asked, which most roots never do.
type inventory struct {
	applied []*Applied

	objects                map[query][]*manifest.Object
	users                  map[string][]*Applied
	objectsUpTo, usersUpTo int
}

func (i *inventory) find(asked query) []*manifest.Object {
	if i.objects == nil {
		i.objects = map[query][]*manifest.Object{}
	}
	for _, applied := range i.applied[i.objectsUpTo:] {
		for _, object := range applied.Objects() {
			for _, named := range slices.Compact([][2]string{{}, {object.Kind, ""}, {object.Kind, object.Name}}) {
				key := query{applied.Unit.Target.Cluster, object.Group(), named[0], named[1]}
				i.objects[key] = append(i.objects[key], object)
			}
		}
	}
	i.objectsUpTo = len(i.applied)
	return i.objects[asked]
}

// usersOf returns the units that a deployer makes from the file, and that may go to the root's own cluster.
func (i *inventory) usersOf(path string) []*Applied {
	if i.users == nil {
		i.users = map[string][]*Applied{}
	}
	for _, applied := range i.applied[i.usersUpTo:] {
		if target := applied.Unit.Target; applied.Delivery.Claimed && (target.Cluster == "" || target.Shared) {
			for _, file := range applied.Files {
				i.users[file.Path] = append(i.users[file.Path], applied)
			}
		}
	}
	i.usersUpTo = len(i.applied)
	return i.users[path]
}
