package flux

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// spec holds the fields of a Flux Kustomization that shape its build.
type spec struct {
	TargetNamespace, NamePrefix, NameSuffix string
	Patches                                 []types.Patch
	Images                                  []types.Image
	Components                              []string
	IgnoreMissingComponents                 bool
}

var pathField = manifest.Path{"spec", "path"}

func (d *Deployer) kustomization(ctx context.Context, site deploy.Site) []*deploy.Unit {
	owner := site.Owner
	reference, written := sourceAt(owner, "spec", "sourceRef"), owner.Text(pathField...)
	unit, place := site.Unit(nil), d.locate(site, reference, written)
	unit.Target, unit.Top, unit.AskedAt = targetOf(site), place.Top, pathField
	if !place.Found() || !d.Tree.IsFolder(place.Path) {
		unit.Source = deploy.Ready(d.unbuilt(site, reference, place))
		return []*deploy.Unit{unit}
	}
	artifact := d.artifactOf(site, reference, place)
	additions, beside := d.additions(ctx, owner, artifact)
	built := d.Kustomizations.Amend(ctx, place.Path, additions, owner.String(), specOrigin{owner})
	beside.Report(artifact.leftOut(written, built)...)
	beside.Given = reference.bootstrapped(site)

	// A parent that is not among the run's paths may patch anything into the Kustomization.
	partial := site.Root().Partial || !site.Root().Apex && !d.IsAskedFor(place.Top)
	variables := variablesOf(site, partial)
	unit.Source, unit.Folder, unit.Applier, unit.Method, unit.NeedsNamespace = built, place.Path, manifest.Flux, manifest.ServerSide, !partial
	unit.Finish = func(output deploy.Output) deploy.Output {
		output = withCommonMetadata(owner, variables.substituteAll(deploy.Join(output, beside)))
		if !partial && owner.Text("spec", "decryption", "provider") == "" {
			output.Report(undecrypted(owner, output.Objects())...)
		}
		return output
	}
	return []*deploy.Unit{unit}
}

// unbuilt is the output of a Kustomization whose path leads to no folder here.
func (d *Deployer) unbuilt(site deploy.Site, reference sourceRef, place deploy.Place) deploy.Output {
	written := site.Owner.Text(pathField...)
	switch {
	case place.Missing:
		return deploy.Failed(d.MissingPath(pathField, written, place.Path, "Flux stops reconciling this Kustomization"))
	case place.Found() && !reference.address(site, written).Inexact:
		return deploy.Failed(manifest.Finding{Rule: deploy.RuleMissingPath, Path: pathField, Message: fmt.Sprintf("`%s` is a file, and Flux builds only a folder", written)})
	}
	return d.Unfetched(place.Remote, manifest.Gap{
		Kind: manifest.GapSource, What: reference.describe(site, written), Namespace: site.Owner.Text("spec", "targetNamespace"),
		Finding: manifest.Finding{Path: pathField, Message: "the path is not in this repository, so what it applies is not checked"},
	})
}

// additions returns what Flux adds to the kustomization of a folder, or writes in place of a missing one, and what goes wrong as it does.
func (d *Deployer) additions(ctx context.Context, owner *manifest.Object, artifact *artifact) (additions types.Kustomization, faults deploy.Output) {
	var given spec
	deploy.Decode(owner.Value["spec"], &given)
	if given.IgnoreMissingComponents {
		given.Components = slices.DeleteFunc(given.Components, func(component string) bool { return !d.Tree.IsFolder(filepath.Join(artifact.Path, component)) })
	}
	additions = types.Kustomization{
		Namespace: given.TargetNamespace, NamePrefix: given.NamePrefix, NameSuffix: given.NameSuffix,
		Patches: given.Patches, Images: given.Images, Components: given.Components,
	}
	if kustomize.FileIn(d.Tree, artifact.Path) == "" {
		additions.Resources, faults = artifact.resources(ctx)
		return additions, faults
	}
	for _, own := range d.Kustomizations.Read(ctx, artifact.Path).Images() {
		for i, image := range additions.Images {
			if image.Name != own.Name {
				continue
			}
			image.NewName = cmp.Or(image.NewName, own.NewName)
			if image.NewTag == "" && image.Digest == "" {
				image.NewTag, image.Digest = own.NewTag, own.Digest
			}
			additions.Images[i] = image
		}
	}
	return additions, faults
}

func undecrypted(owner *manifest.Object, objects []*manifest.Object) (findings []manifest.Finding) {
	for _, object := range objects {
		if object.Is("", "Secret") && deploy.IsEncrypted(object) && !strings.EqualFold(object.Annotation(kustomizeGroup+"/decrypt"), "disabled") {
			findings = append(findings, manifest.Finding{
				Rule: ruleDecryption, Object: object, Path: manifest.Path{"metadata", "name"},
				Message: fmt.Sprintf("the Secret is encrypted with SOPS, but %s has no `decryption`, so Flux applies none of its objects", owner),
				Related: []manifest.Related{{Message: "the Kustomization", Location: owner.Origin.Locate(manifest.Path{"spec"})}},
			})
		}
	}
	return findings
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
	default:
		field = field.Child(path...)
	}
	return o.owner.Origin.Locate(field)
}
