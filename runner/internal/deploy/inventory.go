package deploy

import (
	"cmp"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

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
	p.forgetStaleAnswers()
	if _, known := p.answers[asked]; !known {
		p.answers[asked] = p.search(asked)
	}
	return p.answers[asked]
}

func (p *pass) forgetStaleAnswers() {
	if p.answers == nil || p.answeredUpTo != len(p.known.applied) {
		p.answers, p.peers, p.answeredUpTo = map[query][]*manifest.Object{}, map[query]*Peers{}, len(p.known.applied)
	}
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
