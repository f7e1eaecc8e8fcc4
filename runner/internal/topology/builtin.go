package topology

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/engine"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// statedEdge is an item of lib.relations.edges.
type statedEdge struct {
	Relation         string
	To               manifest.Ref
	Path             manifest.Path
	Missing, Reverse bool
}

// BuiltIn asks lib.relations, which the reference rules also read, what the objects of each set refer to.
func BuiltIn(ctx context.Context, settings catalog.Settings, sets []*manifest.Set) ([]Part, error) {
	answers, err := engine.Ask(ctx, settings, "lib.relations.edges", sets)
	if err != nil {
		return nil, fmt.Errorf("finding relations: %w", err)
	}
	parts := make([]Part, len(sets))
	for i, set := range sets {
		parts[i].Set = set
		for position, object := range set.Objects {
			references, err := readEdges(object, answers[i][position])
			if err != nil {
				return nil, fmt.Errorf("reading the relations of %s: %w", object, err)
			}
			parts[i].References = append(parts[i].References, references...)
		}
	}
	return parts, nil
}

func readEdges(object *manifest.Object, answer any) ([]Reference, error) {
	items, _ := answer.([]any)
	references := make([]Reference, 0, len(items))
	for _, item := range items {
		var edge statedEdge
		text, err := json.Marshal(item)
		if err != nil {
			return nil, err
		}
		if json.Unmarshal(text, &edge) != nil {
			// A custom resource with no schema may hold anything where a name belongs, and then names nothing.
			continue
		}
		for i, step := range edge.Path {
			if index, isIndex := step.(float64); isIndex {
				edge.Path[i] = int(index)
			}
		}
		// A name that is filled in at deployment cannot be said to be missing.
		unknown := slices.ContainsFunc(object.Unknown, func(path manifest.Path) bool { return edge.Path.Within(path) || path.Within(edge.Path) })
		references = append(references, Reference{
			Object: object, Path: edge.Path, Relation: edge.Relation, Target: edge.To,
			Missing: edge.Missing && !unknown, Reverse: edge.Reverse,
		})
	}
	return references, nil
}
