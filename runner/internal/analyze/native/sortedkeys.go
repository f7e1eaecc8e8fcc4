package native

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

func sortedKeys(params map[string]any) (check, error) {
	recursive, _ := params["recursive"].(bool)
	return func(_ *manifest.Set, objects []*manifest.Object) []manifest.Finding {
		return slices.Concat(parallel.Map(objects, func(object *manifest.Object) []manifest.Finding {
			return unsortedMaps(object, nil, object.Value, recursive)
		})...)
	}, nil
}

func unsortedMaps(object *manifest.Object, path manifest.Path, value any, recursive bool) []manifest.Finding {
	var findings []manifest.Finding
	switch value := value.(type) {
	case []any:
		for index, item := range value {
			findings = append(findings, unsortedMaps(object, path.Child(index), item, recursive)...)
		}
	case map[string]any:
		keys := slices.Sorted(maps.Keys(value))
		if early, late, found := firstInversion(object, path, keys); found {
			message := fmt.Sprintf("keys are not sorted: `%s` belongs before `%s`", early, late)
			findings = append(findings, manifest.Finding{Message: message, Object: object, Path: path.Child(early)})
		}
		for _, key := range keys {
			if recursive {
				findings = append(findings, unsortedMaps(object, path.Child(key), value[key], recursive)...)
			}
		}
	}
	return findings
}

// firstInversion finds two of a map's sorted keys that are written the other way round.
func firstInversion(object *manifest.Object, path manifest.Path, keys []string) (early, late string, found bool) {
	parent := object.Origin.Locate(path)
	var previous manifest.Location
	for _, key := range keys {
		place := object.Origin.Locate(path.Child(key))
		// A key that a patch or a merge key brings in is written elsewhere, and has no place in this order.
		if place.File != parent.File || place.Rendered != parent.Rendered || (len(path) > 0 && compare(place, parent) < 0) {
			continue
		}
		if compare(place, previous) < 0 {
			return early, key, true
		}
		early, previous = key, place
	}
	return "", "", false
}

func compare(a, b manifest.Location) int {
	return cmp.Or(a.Line-b.Line, a.Column-b.Column)
}
