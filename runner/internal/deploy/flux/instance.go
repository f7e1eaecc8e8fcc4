package flux

import (
	"cmp"
	"regexp"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// instanceValues is where the flux-instance chart takes the spec of its FluxInstance from.
var instanceValues = manifest.Path{"values", "instance"}

// valuesOf returns the holder of all a HelmRelease's values, or nil if they cannot be those of the flux-instance chart.
func valuesOf(site deploy.Site, helmRelease *manifest.Object) *manifest.Object {
	var release helm.Release
	site.Owner = helmRelease
	addValues(site, &release)
	return release.Values.Holding("instance")
}

// spellsOutSync recognises the values of the flux-instance chart, which only copies them into a FluxInstance.
func spellsOutSync(holder *manifest.Object) bool {
	return holder != nil && holder.Text(instanceValues.Child("sync", "url")...) != ""
}

// sync is the source and Kustomization that the operator makes for a FluxInstance, whose spec stands at a path of holder.
func (d *Deployer) sync(site deploy.Site, holder *manifest.Object, at manifest.Path, namespace string) *deploy.Unit {
	given := manifest.Map(holder.Value, at.Child("sync")...)
	kind, name := cmp.Or(manifest.Text(given, "kind"), "GitRepository"), cmp.Or(manifest.Text(given, "name"), namespace)
	url, ref := manifest.Text(given, "url"), manifest.Text(given, "ref")
	sourceSpec := map[string]any{"interval": "1m", "url": url, "ref": map[string]any{"name": cmp.Or(ref, "refs/heads/main")}}
	switch kind {
	case "OCIRepository":
		sourceSpec["ref"] = map[string]any{"tag": ref}
	case "Bucket":
		sourceSpec = map[string]any{"interval": "1m", "endpoint": url, "bucketName": ref}
	}
	var made deploy.Output
	add := func(group, kind string, spec map[string]any) {
		object := site.StandIn(group+"/v1", kind, namespace, name, nil).With(manifest.Path{"spec"}, spec)
		object.Origin = syncOrigin{From: holder.Origin, At: at.Child("sync")}
		made.Parts = append(made.Parts, []*manifest.Object{deploy.WithUnknownTexts(object, deploy.HasVariable)})
	}
	add(sourceGroup, kind, sourceSpec)
	add(kustomizeGroup, "Kustomization", map[string]any{
		"interval": "10m", "prune": true, "path": manifest.Text(given, "path"), "sourceRef": map[string]any{"kind": kind, "name": name},
	})
	unit := site.Unit(deploy.Ready(made.AsOnePart()))
	// The other patches are for Flux's controllers.
	patched := d.postRendered(unit.Source, holder, at.Child("kustomize"))
	patched.Patches = slices.DeleteFunc(patched.Patches, func(patch types.Patch) bool {
		return patch.Target == nil && !namesSyncKind.MatchString(patch.Patch) || patch.Target != nil && !namesSyncKind.MatchString("kind: "+patch.Target.Kind)
	})
	if len(patched.Patches) > 0 {
		unit.Source = patched
	}
	return unit
}

var namesSyncKind = regexp.MustCompile(`(?m)^kind: .*(Kustomization|Repository|Bucket)`)

// syncOrigin locates the spec of a made object in the sync that it comes of.
type syncOrigin manifest.Stamped

func (o syncOrigin) Locate(path manifest.Path) manifest.Location {
	return manifest.Stamped(o).Locate(path[min(1, len(path)):])
}
