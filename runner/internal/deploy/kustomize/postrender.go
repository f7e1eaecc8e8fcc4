package kustomize

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// PostRendered is the Source of a unit whose objects are patched once they are rendered.
type PostRendered struct {
	deploy.Source
	Reader *Reader
	// Patches must be inline. Origin locates them and Images as the fields of a kustomization.
	Patches []types.Patch
	Images  []types.Image
	Origin  manifest.Origin
}

// Key is equal for sources that render the same.
func (p PostRendered) Key() string {
	if p.Source.Key() == "" {
		return ""
	}
	changes, _ := json.Marshal([]any{p.Patches, p.Images}) // They hold only strings.
	return fmt.Sprintf("%s then %s of %s", p.Source.Key(), changes, p.Origin.Locate(nil))
}

// Render gives the patched objects, each in the part that it was in.
func (p PostRendered) Render(ctx context.Context) deploy.Output {
	output := p.Source.Render(ctx)
	// The library refuses an object without a name, or a second of one name. Those stay as they are.
	parts, partOf := make([][]*manifest.Object, len(output.Parts)), map[manifest.Identity]int{}
	var given []*manifest.Object
	for i, part := range output.Parts {
		for _, object := range part {
			_, isRepeat := partOf[object.Identity()]
			if isRepeat || object.Name == "" || i > 0 && !object.IsHook() {
				parts[i] = append(parts[i], object)
			} else {
				partOf[object.Identity()], given = i, append(given, object)
			}
		}
	}
	k := &Kustomization{reader: p.Reader, id: -1, Folder: string(filepath.Separator), isAddition: true, origin: p.Origin, references: map[string]string{}}
	k.spec.Images, k.spec.Patches = p.Images, slices.DeleteFunc(slices.Clone(p.Patches), func(patch types.Patch) bool { return patch.Path != "" })
	k.broken = p.Reader.resolve(ctx, k)
	b := newBuilding(k)
	output = deploy.Join(output, k.problems)
	if len(given) == 0 {
		output.Aims = append(output.Aims, b.aims(nil, false)...)
		return output
	}
	b.give(k, given)
	output = b.run(ctx, output)
	for _, object := range output.Objects() {
		parts[partOf[object.Identity()]] = append(parts[partOf[object.Identity()]], object)
	}
	output.Parts = parts
	return output
}
