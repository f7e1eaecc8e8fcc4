// Package argocd finds what Argo CD's Applications and ApplicationSets apply.
package argocd

import (
	"context"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/gotemplate"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

const group = "argoproj.io"

// The ids of the rules that this package reports under.
const (
	ruleSource = "argo-source"
	ruleSet    = "application-set"
)

// Deployer follows Argo CD.
type Deployer struct {
	*deploy.Workspace
	Kustomizations *kustomize.Reader
	Charts         *helm.Loader
	Templates      *gotemplate.Runner

	// listed holds all the files below each real folder that has been asked about.
	listed map[string][]source.File
	// plugins holds those that each repository defines, by the real path of its top.
	plugins parallel.Memo[string, []discovery]
}

// Tool names Argo CD.
func (d *Deployer) Tool() manifest.Applier {
	return manifest.ArgoCD
}

// Owns tells Argo CD's kinds from those of the other Argo projects.
func (d *Deployer) Owns(object *manifest.Object) bool {
	return d.Follows(object) || object.Is(group, "AppProject") || isClusterSecret(object)
}

// Follows picks Applications and ApplicationSets.
func (d *Deployer) Follows(object *manifest.Object) bool {
	return object.Is(group, "Application") || object.Is(group, "ApplicationSet")
}

// Leads is true of every Application and ApplicationSet, since any of them may apply a repository's manifests.
func (d *Deployer) Leads(object *manifest.Object) bool {
	return d.Follows(object)
}

// Follow returns what the object applies.
func (d *Deployer) Follow(ctx context.Context, site deploy.Site) []*deploy.Unit {
	if site.Owner.Kind == "ApplicationSet" {
		return d.applicationSet(ctx, site)
	}
	return d.application(ctx, site)
}

// filesIn lists the files at or below a real folder that git does not ignore.
func (d *Deployer) filesIn(ctx context.Context, folder string) []source.File {
	if d.listed == nil {
		d.listed = map[string][]source.File{}
	}
	files, known := d.listed[folder]
	if !known {
		files, _, _ = d.Tree.Walk(ctx, []string{folder}, source.Selection{Wanted: func(string) bool { return true }})
		d.listed[folder] = files
	}
	return files
}
