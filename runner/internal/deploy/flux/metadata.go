package flux

import (
	"maps"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// withCommonMetadata gives each object the labels and annotations of its owner's commonMetadata.
func withCommonMetadata(owner *manifest.Object, output deploy.Output) deploy.Output {
	common := manifest.Path{"spec", "commonMetadata"}
	var fields []manifest.Path
	for _, sort := range []string{"labels", "annotations"} {
		for _, key := range slices.Sorted(maps.Keys(manifest.Map(owner.Value, common.Child(sort)...))) {
			fields = append(fields, manifest.Path{sort, key})
		}
	}
	if len(fields) == 0 {
		return output
	}
	return output.Map(func(object *manifest.Object) *manifest.Object {
		for _, field := range fields {
			set, given := manifest.Path{"metadata"}.Child(field...), common.Child(field...)
			object = object.With(set, given.Lookup(owner.Value))
			if slices.ContainsFunc(owner.Unknown, given.Within) {
				object = object.WithUnknown(set)
			}
		}
		object.Origin = labelled{Origin: object.Origin, by: manifest.Stamped{From: owner.Origin, At: common}, fields: fields}
		return object
	})
}

// labelled locates the common metadata of an object in its owner.
type labelled struct {
	manifest.Origin
	by     manifest.Origin
	fields []manifest.Path
}

func (o labelled) Locate(path manifest.Path) manifest.Location {
	if len(path) > 0 && path[0] == "metadata" && slices.ContainsFunc(o.fields, path[1:].Within) {
		return o.by.Locate(path[1:])
	}
	return o.Origin.Locate(path)
}
