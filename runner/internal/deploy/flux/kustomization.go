package flux

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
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

func (d *Deployer) kustomization(ctx context.Context, site deploy.Site) []*deploy.Unit {
	owner := site.Owner
	reference := sourceAt(owner, "spec", "sourceRef")
	folder := d.locate(site, reference, owner.Text("spec", "path"))
	if folder == "" {
		return site.Lacks(manifest.Gap{
			Kind: manifest.GapSource, What: describe(site, reference, owner.Text("spec", "path")), Namespace: owner.Text("spec", "targetNamespace"),
			Finding: manifest.Finding{Path: manifest.Path{"spec", "path"}, Message: "the path is not in this repository, so what it applies is not checked"},
		})
	}
	unit := site.Unit(d.Kustomizations.Amend(ctx, folder, d.additions(ctx, owner, folder), owner.String(), specOrigin{owner}))
	unit.Applier, unit.Folder, unit.Finish = manifest.Flux, folder, variablesOf(site).substituteAll
	return []*deploy.Unit{unit}
}

// additions returns what Flux adds to the kustomization of a folder, or writes in place of a missing one.
func (d *Deployer) additions(ctx context.Context, owner *manifest.Object, folder string) types.Kustomization {
	var given spec
	if data, err := json.Marshal(owner.Value["spec"]); err == nil {
		_ = json.Unmarshal(data, &given) // A field of the wrong type is the schema stage's to report.
	}
	if given.IgnoreMissingComponents {
		given.Components = slices.DeleteFunc(given.Components, func(component string) bool { return !d.Tree.IsFolder(filepath.Join(folder, component)) })
	}
	additions := types.Kustomization{
		Namespace: given.TargetNamespace, NamePrefix: given.NamePrefix, NameSuffix: given.NameSuffix,
		Patches: given.Patches, Images: given.Images, Components: given.Components,
	}
	if len(given.CommonMetadata.Labels) > 0 {
		additions.Labels = []types.Label{{Pairs: given.CommonMetadata.Labels}}
	}
	if kustomize.FileIn(d.Tree, folder) == "" {
		additions.Resources = d.resourcesIn(ctx, folder)
	}
	return additions
}

// resourcesIn lists the manifests at or below a folder. A folder with a kustomization stands for all that is in it.
func (d *Deployer) resourcesIn(ctx context.Context, folder string) (resources []string) {
	files, _, _ := d.Tree.Walk(ctx, []string{folder}, source.Selection{
		Wanted: func(name string) bool {
			return filepath.Ext(name) == ".yaml" || filepath.Ext(name) == ".yml" || kustomize.IsFileName(name)
		},
		OfFolder: kustomize.IsFileName,
	})
	whole := map[string]bool{}
	for _, file := range files {
		if name := filepath.Base(file.Below); kustomize.IsFileName(name) || name == helm.ChartFile {
			whole[filepath.Dir(file.Below)] = true
		}
	}
	for _, file := range files {
		resource, isFolder := file.Below, kustomize.IsFileName(filepath.Base(file.Below))
		if isFolder {
			resource = filepath.Dir(resource)
		}
		above := filepath.Dir(resource)
		for !whole[above] && above != "." {
			above = filepath.Dir(above)
		}
		switch {
		case whole[above], d.Ignores(file.Real):
		case isFolder && d.Kustomizations.Read(ctx, filepath.Dir(file.Real)).IsComponent():
		case isFolder || !d.Kustomizations.Files.Sniff(file).Skipped:
			// Flux leaves out other YAML by .sourceignore, which need not be in what was checked out.
			resources = append(resources, resource)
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
