package mutate

import "strings"

// Vary returns a copy of an object with one or two changes.
func (g *Generator) Vary(original map[string]any) Mutant {
	for paths := pathsBelow(original, nil); ; {
		mutant := Mutant{Object: clone(original).(object), at: pick(g, paths)}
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
