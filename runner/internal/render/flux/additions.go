package flux

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// spec holds the fields of a Flux Kustomization that shape its build.
type spec struct {
	TargetNamespace, NamePrefix, NameSuffix string
	Patches                                 []types.Patch
	Images                                  []types.Image
	Components                              []string
	IgnoreMissingComponents                 bool
	CommonMetadata                          struct{ Labels map[string]string }
}

// additions returns what Flux adds to the kustomization of a folder, or writes in place of a missing one.
func (c *cluster) additions(ctx context.Context, owner *manifest.Object, folder string) types.Kustomization {
	var given spec
	if data, err := json.Marshal(owner.Value["spec"]); err == nil {
		_ = json.Unmarshal(data, &given) // A field of the wrong type is the schema stage's to report.
	}
	if given.IgnoreMissingComponents {
		given.Components = slices.DeleteFunc(given.Components, func(component string) bool { return !find.IsFolder(filepath.Join(folder, component)) })
	}
	additions := types.Kustomization{
		Namespace: given.TargetNamespace, NamePrefix: given.NamePrefix, NameSuffix: given.NameSuffix,
		Patches: given.Patches, Images: given.Images, Components: given.Components,
	}
	if len(given.CommonMetadata.Labels) > 0 {
		additions.Labels = []types.Label{{Pairs: given.CommonMetadata.Labels}}
	}
	if find.KustomizationIn(folder) == "" {
		additions.Resources = c.resourcesIn(ctx, folder)
	}
	return additions
}

// resourcesIn lists the manifests at or below a folder. A folder with a kustomization stands for all that is in it.
func (c *cluster) resourcesIn(ctx context.Context, folder string) []string {
	tree, err := find.Walk(ctx, []string{folder})
	if err != nil {
		return nil // The folder is there, so the run was stopped.
	}
	var paths []string
	for _, file := range tree.Files {
		// Flux leaves out other YAML by .sourceignore, which need not be in what was checked out.
		data, err := find.Read(file.Real)
		if file.Chart == "" && !strings.HasSuffix(file.Name, ".json") && !c.Ignored(file.Name) && (err != nil || !parse.File(file.Name, data).Skipped) {
			paths = append(paths, file.Real)
		}
	}
	built := map[string]bool{}
	for _, kustomization := range tree.Kustomizations {
		below := filepath.Dir(kustomization.Real)
		built[below] = true
		if !c.Ignored(kustomization.Name) && !c.Reader.Read(ctx, below).IsComponent() {
			paths = append(paths, below)
		}
	}
	slices.Sort(paths)
	var resources []string
	for _, path := range paths {
		above := filepath.Dir(path)
		for !built[above] && above != folder && above != filepath.Dir(above) {
			above = filepath.Dir(above)
		}
		if relative, err := filepath.Rel(folder, path); err == nil && !built[above] {
			resources = append(resources, relative)
		}
	}
	return resources
}

// specOrigin locates the fields of the additions in the Flux Kustomization that gave them.
type specOrigin struct{ owner *manifest.Object }

func (o specOrigin) Locate(path manifest.Path) manifest.Location {
	field := manifest.Path{"spec"}
	switch {
	case len(path) == 0 || path[0] == "resources":
		field = field.Child("path")
	case path[0] == "namespace":
		field = field.Child("targetNamespace")
	case path[0] == "labels":
		field = field.Child("commonMetadata", "labels", path[len(path)-1])
	default:
		field = field.Child(path...)
	}
	return o.owner.Origin.Locate(field)
}
