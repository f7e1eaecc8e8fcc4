// Package mutate makes objects that are a small, random change away from valid ones.
package mutate

import (
	"math/rand/v2"
	"strings"
)

// How often, in percent, a mutant is made in each of the less direct ways.
const (
	fromAcceptedMutant = 30
	inOtherWorkload    = 25
	changedTwice       = 12
)

// Mutant is a changed copy of a valid object.
type Mutant struct {
	Object map[string]any
	// Family names the mutations, and Change says where they were made.
	Family, Change string
	at             path
}

// Generator makes mutants. The same seeds, number and calls give the same mutants.
type Generator struct {
	*corpus
	schemas  Schemas
	kinds    map[[2]any]*schema
	random   *rand.Rand
	accepted []Mutant
}

// NewGenerator returns a generator over valid objects, of which there must be at least one.
func NewGenerator(seeds []map[string]any, schemas Schemas, number uint64) *Generator {
	return &Generator{corpus: newCorpus(seeds), schemas: schemas, kinds: schemas.byKind(), random: rand.New(rand.NewPCG(number, 0))}
}

// Accept tells the generator that a mutant is still valid. Further changes next to the
// first then reach rules that tie several fields together.
func (g *Generator) Accept(mutant Mutant) {
	g.accepted = append(g.accepted, mutant)
}

// Next returns a new mutant.
func (g *Generator) Next() Mutant {
	for {
		mutant := g.start()
		if !g.change(&mutant) {
			continue
		}
		if g.chance(changedTwice) {
			mutant.at = g.nearby(mutant)
			g.change(&mutant)
		}
		mutant.Family, mutant.Change = strings.TrimPrefix(mutant.Family, "+"), strings.TrimSpace(mutant.Change)
		return mutant
	}
}

// start copies a valid object and chooses the place to change.
func (g *Generator) start() Mutant {
	if len(g.accepted) > 0 && g.chance(fromAcceptedMutant) {
		base := pick(g, g.accepted)
		return Mutant{Object: clone(base.Object).(object), Change: base.Change, at: g.nearby(base)}
	}
	chosen := pick(g, g.sites[pick(g, g.meanings)])
	if g.chance(inOtherWorkload) {
		chosen = g.rehouse(chosen)
	}
	return Mutant{Object: clone(chosen.seed).(object), at: chosen.at}
}

// rehouse moves the pod spec around a site, if there is one, to another workload.
func (g *Generator) rehouse(from site) site {
	for length := range len(from.at) {
		if !isPodSpec(from.seed, from.at[:length]) {
			continue
		}
		host := pick(g, g.workloads)
		spec := clone(get(from.seed, from.at[:length])).(object)
		spec["restartPolicy"] = get(host.seed, host.at.child("restartPolicy"))
		if spec["restartPolicy"] == nil {
			spec["restartPolicy"] = "Always"
		}
		to := site{clone(host.seed).(object), append(append(path{}, host.at...), from.at[length:]...)}
		set(to.seed, host.at, spec)
		return to
	}
	return from
}

// nearby chooses a place that shares a close ancestor with the mutant's last change.
func (g *Generator) nearby(mutant Mutant) path {
	ancestor := mutant.at.parent()
	for len(ancestor) > 0 && (g.chance(35) || len(pathsBelow(mutant.Object, ancestor)) == 0) {
		ancestor = ancestor.parent()
	}
	if paths := pathsBelow(mutant.Object, ancestor); len(paths) > 0 {
		return pick(g, paths)
	}
	return path{"metadata"}
}

// change applies a mutation, and reports whether the one it chose suits the place.
func (g *Generator) change(mutant *Mutant) bool {
	chosen := pick(g, weightedMutations)
	if !chosen.apply(g, mutant.Object, mutant.at) {
		return false
	}
	mutant.Family += "+" + chosen.name
	mutant.Change += " " + chosen.name + ":" + mutant.at.String()
	return true
}

func (g *Generator) chance(percent int) bool {
	return g.random.IntN(100) < percent
}

func pick[T any](g *Generator, choices []T) T {
	return choices[g.random.IntN(len(choices))]
}
