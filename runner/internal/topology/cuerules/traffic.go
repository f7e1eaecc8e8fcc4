package cuerules

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
)

// traffic holds the built-in references that the `builtin` selectors follow. KubeVela reads
// live EndpointSlices for them; with no cluster, a Service's selector says the same.
type traffic struct {
	services, ingresses, owned map[*manifest.Object][]*manifest.Object
}

var serviceKind = schema.GroupKind{Kind: "Service"}

func newTraffic(references []topology.Reference, x *index) *traffic {
	t := &traffic{
		services:  map[*manifest.Object][]*manifest.Object{},
		ingresses: map[*manifest.Object][]*manifest.Object{},
		owned:     map[*manifest.Object][]*manifest.Object{},
	}
	for _, reference := range references {
		from, to := reference.Object, x.byIdentity[reference.Target.Identity()]
		switch {
		case to == nil:
		case reference.Relation == topology.Owns && reference.Reverse:
			t.owned[to] = append(t.owned[to], from)
		case reference.Relation == topology.Selects && from.GroupKind() == serviceKind:
			t.services[to] = append(t.services[to], from)
		case from.Kind == "Ingress" && to.GroupKind() == serviceKind && !reference.Reverse:
			t.ingresses[to] = append(t.ingresses[to], from)
		}
	}
	return t
}

// inFrontOf gives the Services that select the pods of parent or of its descendants, or the
// Ingresses that lead to those Services.
func (e *evaluation) inFrontOf(s *scope, parent *manifest.Object, builtin string) ([]*manifest.Object, error) {
	if e.traffic == nil {
		references, err := e.BuiltIn()
		if err != nil {
			return nil, err
		}
		e.traffic = newTraffic(references, e.index)
	}
	// Following a builtin entry among the subResources would call this function again, without end.
	below, err := e.grow(s, parent, func(item entry) bool { return isSub(item) && item.Builtin == "" })
	if err != nil {
		return nil, err
	}
	family := below.members
	for generation, seen := family, map[*manifest.Object]bool{}; len(generation) > 0; {
		generation = gather(generation, e.traffic.owned, seen)
		family = append(family, generation...)
	}

	services := gather(family, e.traffic.services, map[*manifest.Object]bool{})
	if builtin == "service" {
		return services, nil
	}
	return gather(slices.Concat(family, services), e.traffic.ingresses, map[*manifest.Object]bool{}), nil
}

// gather lists what objects lead to, leaving out and adding to what has been seen.
func gather(objects []*manifest.Object, next map[*manifest.Object][]*manifest.Object, seen map[*manifest.Object]bool) []*manifest.Object {
	var found []*manifest.Object
	for _, object := range objects {
		for _, neighbour := range next[object] {
			if !seen[neighbour] {
				seen[neighbour] = true
				found = append(found, neighbour)
			}
		}
	}
	return found
}
