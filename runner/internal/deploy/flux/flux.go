// Package flux finds what the objects of Flux and of the Flux Operator apply.
package flux

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/gotemplate"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const (
	kustomizeGroup = "kustomize.toolkit.fluxcd.io"
	helmGroup      = "helm.toolkit.fluxcd.io"
	sourceGroup    = "source.toolkit.fluxcd.io"
	operatorGroup  = "fluxcd.controlplane.io"
)

// The ids of the rules that this package reports under.
const (
	ruleSubstitution = "flux-substitution"
	ruleDecryption   = "flux-decryption"
	ruleResourceSet  = "resource-set"
)

// Deployer follows Flux.
type Deployer struct {
	*deploy.Workspace
	Kustomizations *kustomize.Reader
	Charts         *helm.Loader
	Templates      *gotemplate.Runner
}

// Tool names Flux.
func (d *Deployer) Tool() manifest.Applier {
	return manifest.Flux
}

// Owns reports whether one of Flux's controllers reconciles the object.
func (d *Deployer) Owns(object *manifest.Object) bool {
	return strings.HasSuffix(object.Group(), ".fluxcd.io") || object.Group() == operatorGroup
}

// Follows picks HelmReleases, and every object that Leads picks.
func (d *Deployer) Follows(object *manifest.Object) bool {
	return d.Leads(object) || object.Is(helmGroup, "HelmRelease")
}

// Leads picks Flux's Kustomizations, ResourceSets, and the FluxInstances that sync a repository.
func (d *Deployer) Leads(object *manifest.Object) bool {
	return object.Is(kustomizeGroup, "Kustomization") || object.Is(operatorGroup, "ResourceSet") ||
		object.Is(operatorGroup, "FluxInstance") && object.Text("spec", "sync", "url") != ""
}

// Follow returns what the object applies, or would apply if it were not suspended.
func (d *Deployer) Follow(ctx context.Context, site deploy.Site) []*deploy.Unit {
	units := d.unitsOf(ctx, site)
	if manifest.IsTrue(site.Owner.Value, "spec", "suspend") {
		for _, unit := range units {
			unit.Doubts = append(unit.Doubts, manifest.Doubt{Why: site.Owner.String() + " is suspended"})
		}
	}
	return units
}

func (d *Deployer) unitsOf(ctx context.Context, site deploy.Site) []*deploy.Unit {
	switch site.Owner.Kind {
	case "Kustomization":
		return d.kustomization(ctx, site)
	case "ResourceSet":
		return d.resourceSet(ctx, site)
	case "FluxInstance":
		// The sync of an instance that the operator's chart makes has already been read from that release's values.
		if release := site.Owner.Delivery.Owner; site.Owner.Fetched != nil && release != nil && spellsOutSync(valuesOf(site, release)) {
			return nil
		}
		return []*deploy.Unit{d.sync(site, site.Owner, manifest.Path{"spec"}, site.Owner.Namespace)}
	default:
		return d.release(site)
	}
}

// targetOf returns where a Kustomization or HelmRelease applies. A kubeconfig stands for the cluster that it reaches.
func targetOf(site deploy.Site) deploy.Target {
	owner := site.Owner
	if name := cmp.Or(owner.Text("spec", "kubeConfig", "secretRef", "name"), owner.Text("spec", "kubeConfig", "configMapRef", "name")); name != "" {
		return deploy.Target{Cluster: path.Join(site.Cluster(), owner.Namespace, name)}
	}
	return site.Unit(nil).Target
}
