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

// All returns the objects of a kind in a cluster.
func (s Site) All(cluster, group, kind string) []*manifest.Object {
	return s.ask(query{cluster: cluster, group: group, kind: kind})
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
	return &Unit{Name: s.Owner.String(), Source: source, Target: Target{Cluster: s.Cluster()}}
}

// Lacks returns the units of an Owner whose output cannot be seen.
func (s Site) Lacks(gap manifest.Gap) []*Unit {
	gap.Object, gap.Rule = s.Owner, cmp.Or(gap.Rule, manifest.RuleNotSeen)
	var output Output
	output.Lack(gap)
	return []*Unit{s.Unit(Ready(output))}
}

// query asks for the objects of a kind, or for those of them with a name.
type query struct {
	cluster, group, kind, name string
}

// lookup is the first answer that a query got in a pass.
type lookup struct {
	query  query
	answer []*manifest.Object
}

// find answers from the objects of this pass, and from those of the last that have not come up again yet.
func (p *pass) find(asked query) []*manifest.Object {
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
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return found
}

// inventory holds the units of a pass. It indexes them only when asked, which most roots never do.
type inventory struct {
	applied []*Applied

	objects                map[query][]*manifest.Object
	users                  map[string]*Applied
	objectsUpTo, usersUpTo int
}

func (i *inventory) find(asked query) []*manifest.Object {
	if i.objects == nil {
		i.objects = map[query][]*manifest.Object{}
	}
	for _, applied := range i.applied[i.objectsUpTo:] {
		for _, object := range applied.Objects() {
			for _, name := range slices.Compact([]string{"", object.Name}) {
				key := query{applied.Unit.Target.Cluster, object.Group(), object.Kind, name}
				i.objects[key] = append(i.objects[key], object)
			}
		}
	}
	i.objectsUpTo = len(i.applied)
	return i.objects[asked]
}

// userOf returns the first unit in the root's own cluster that a deployer makes from the file, or nil.
func (i *inventory) userOf(path string) *Applied {
	if i.users == nil {
		i.users = map[string]*Applied{}
	}
	for _, applied := range i.applied[i.usersUpTo:] {
		if !applied.Delivery.Claimed || applied.Unit.Target.Cluster != "" {
			continue
		}
		for _, file := range applied.Files {
			i.users[file.Path] = cmp.Or(i.users[file.Path], applied)
		}
	}
	i.usersUpTo = len(i.applied)
	return i.users[path]
}
