// Package flux finds what Flux's Kustomizations and HelmReleases apply.
package flux

import (
	"context"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const (
	kustomizeGroup = "kustomize.toolkit.fluxcd.io"
	helmGroup      = "helm.toolkit.fluxcd.io"
	sourceGroup    = "source.toolkit.fluxcd.io"
)

// Deployer follows Flux.
type Deployer struct {
	*deploy.Workspace
	Kustomizations *kustomize.Reader
	Charts         *helm.Loader
}

// Tool names Flux.
func (d *Deployer) Tool() manifest.Applier {
	return manifest.Flux
}

// Owns reports whether one of Flux's controllers reconciles the object.
func (d *Deployer) Owns(object *manifest.Object) bool {
	return strings.HasSuffix(object.Group(), ".fluxcd.io")
}

// Follows picks Kustomizations and HelmReleases.
func (d *Deployer) Follows(object *manifest.Object) bool {
	return d.Leads(object) || object.Is(helmGroup, "HelmRelease")
}

// Leads tells Flux's Kustomization from kustomize's.
func (d *Deployer) Leads(object *manifest.Object) bool {
	return object.Is(kustomizeGroup, "Kustomization")
}

// Follow returns what the object applies.
func (d *Deployer) Follow(ctx context.Context, site deploy.Site) []*deploy.Unit {
	if d.Leads(site.Owner) {
		return d.kustomization(ctx, site)
	}
	return d.release(site)
}
