package native

import (
	"fmt"
	"reflect"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func duplicates(_ *manifest.Set, objects []*manifest.Object) []manifest.Finding {
	var findings []manifest.Finding
	name := manifest.Path{"metadata", "name"}
	first := make(map[manifest.Identity]*manifest.Object, len(objects))
	for _, object := range objects {
		earlier, repeated := first[object.Identity()]
		if !repeated || object.Name == "" {
			first[object.Identity()] = object
			continue
		}
		effect := "and one silently replaces the other"
		var doubts []manifest.Doubt
		if reflect.DeepEqual(object.Value, earlier.Value) {
			effect = "with the same content, so a change to one may be silently undone by the other"
			if object.Delivery.Applier == manifest.ArgoCD {
				doubts = []manifest.Doubt{{Why: "Argo CD applies it once, and only warns"}}
			}
		}
		findings = append(findings, manifest.Finding{
			Message: fmt.Sprintf("%s is defined twice, %s", object.Ref, effect),
			Object:  object,
			Path:    name,
			Doubts:  doubts,
			Related: []manifest.Related{{Message: "first defined here", Object: earlier, Path: name}},
		})
	}
	return findings
}
