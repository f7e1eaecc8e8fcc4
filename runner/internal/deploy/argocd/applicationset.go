package argocd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"helm.sh/helm/v4/pkg/chart/v2/loader"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// generation is the work on one ApplicationSet.
type generation struct {
	*Deployer
	site   deploy.Site
	isGo   bool
	output deploy.Output
	top    string
}

func (d *Deployer) applicationSet(ctx context.Context, site deploy.Site) []*deploy.Unit {
	owner := site.Owner
	g := &generation{Deployer: d, site: site, isGo: manifest.IsTrue(owner.Value, "spec", "goTemplate")}
	var applications []*manifest.Object
	named := map[string]bool{}
	for i, generator := range manifest.List(owner.Value, "spec", "generators") {
		at := manifest.Path{"spec", "generators", i}
		made, err := g.applications(ctx, generator, at)
		if failed, ok := errors.AsType[*failure](err); ok {
			g.output.Fail(manifest.Finding{Rule: ruleSet, Path: failed.at, Message: failed.message})
		}
		for _, application := range made {
			if named[application.Name] {
				g.output.Report(manifest.Finding{
					Rule: ruleSet, Path: manifest.Path{"spec", "template", "metadata", "name"}, Remedy: "Put a parameter in the name that tells them apart.",
					Message: fmt.Sprintf("two Applications get the name %q, which Argo CD refuses", application.Name),
				})
				continue
			}
			named[application.Name], applications = true, append(applications, application)
		}
	}
	g.output.Parts = [][]*manifest.Object{applications}
	if len(g.output.Gaps) > 0 {
		g.notePossibleSources()
	}
	if len(owner.Unknown) > 0 {
		g.output = g.output.WithUnknownTexts(deploy.HasVariable).WithDoubtfulFindings("some of its values are not known")
	}
	unit := site.Unit(deploy.Ready(g.output))
	unit.Applier, unit.Top, unit.Target.Namespace = manifest.ArgoCD, g.top, owner.Namespace
	return []*deploy.Unit{unit}
}

// applications returns those that one of the ApplicationSet's own generators makes.
func (g *generation) applications(ctx context.Context, generator any, at manifest.Path) (made []*manifest.Object, err error) {
	owner, templateAt := g.site.Owner, manifest.Path{"spec", "template"}
	rows, err := g.rows(ctx, generator, at, nil)
	if err != nil {
		return nil, err
	}
	template := manifest.Map(owner.Value, templateAt...)
	for _, settings := range manifest.Map(generator) {
		template = loader.MergeMaps(template, manifest.Map(withoutZeros(manifest.Path{"template"}.Lookup(settings))))
	}
	filled, err := g.fill(ctx, template, templateAt, rows)
	if err != nil {
		return nil, err
	}
	patchAt := manifest.Path{"spec", "templatePatch"}
	patches, err := g.fill(ctx, owner.Text(patchAt...), patchAt, rows)
	if err != nil {
		return nil, err
	}
	for i, value := range filled {
		var patch map[string]any
		if utilyaml.Unmarshal([]byte(manifest.Text(patches[i])), &patch) != nil {
			return nil, &failure{patchAt, "the patch is no YAML map once it is filled in"}
		}
		fixed := map[string]any{"apiVersion": group + "/v1alpha1", "kind": "Application"}
		patched := loader.MergeMaps(loader.MergeMaps(manifest.Map(value), patch), fixed)
		application := manifest.NewObject(patched, manifest.Stamped{From: owner.Origin, At: templateAt})
		// The patch cannot change the project, and an Application is always in its ApplicationSet's namespace.
		project, namespace := manifest.Path{"spec", "project"}, manifest.Path{"metadata", "namespace"}
		made = append(made, application.With(project, project.Lookup(value)).With(namespace, namespace.Lookup(owner.Value)))
	}
	return made, nil
}

// notePossibleSources finds the folders that the Applications which are not seen may apply.
func (g *generation) notePossibleSources() {
	spec := manifest.Map(g.site.Owner.Value, "spec", "template", "spec")
	for _, at := range sourcePaths(spec) {
		source := at.Lookup(spec)
		if manifest.Text(source, "path") == "" {
			continue
		}
		pattern := tag.ReplaceAllString(manifest.Text(source, "path"), "*")
		address := g.addressOf(g.site, manifest.Text(source, "repoURL"), "", staticPart(pattern))
		if tag.MatchString(address.URL) {
			address.URL = ""
		}
		place, _ := g.locate(g.site, address)
		if top := cmp.Or(place.Top, g.top); top != "" {
			matches, _ := g.Tree.Glob(filepath.Join(top, pattern))
			g.output.MayUse = slices.Concat(g.output.MayUse, matches)
			if givesValues(source) {
				g.output.MayGiveValues = slices.Concat(g.output.MayGiveValues, matches)
			}
		}
	}
}
