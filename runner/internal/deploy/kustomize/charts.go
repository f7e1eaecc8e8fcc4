package kustomize

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// inflation is an entry of helmCharts. The library would run the helm program for it, so it is given our own rendering instead.
type inflation struct {
	helm.Release
	// doubt says why the rendering may differ from kustomize's.
	doubt string
}

// readCharts takes the charts out of what the library sees.
func (v *resolver) readCharts() {
	spec := &v.k.spec
	globals := *cmp.Or(spec.HelmGlobals, &types.HelmGlobals{})
	for i, chart := range spec.HelmCharts {
		v.readChart(manifest.Path{"helmCharts", i}, chart, globals.ChartHome)
	}
	charts, older := types.SplitHelmParameters(spec.HelmChartInflationGenerator)
	for i, chart := range charts {
		v.readChart(manifest.Path{"helmChartInflationGenerator", i}, chart, cmp.Or(globals.ChartHome, older.ChartHome))
	}
	spec.HelmCharts, spec.HelmChartInflationGenerator = nil, nil
}

func (v *resolver) readChart(at manifest.Path, chart types.HelmChart, home string) {
	home = source.Join(v.k.Folder, cmp.Or(home, types.HelmDefaultHome))
	if chart.Version != "" && chart.Repo != "" {
		home = filepath.Join(home, chart.Name+"-"+chart.Version)
	}
	found := inflation{Release: helm.Release{
		Loader: v.Charts, Name: cmp.Or(chart.ReleaseName, helm.DefaultReleaseName), Namespace: chart.Namespace,
		Remote: helm.Remote{Repository: chart.Repo, Name: chart.Name, Version: chart.Version, Location: v.k.locate(at)},
		Options: helm.Options{
			APIVersions: chart.ApiVersions, KubernetesVersion: chart.KubeVersion, SkipCRDs: !chart.IncludeCRDs, SkipHooks: chart.SkipHooks, SkipTests: chart.SkipTests,
		},
	}}
	switch folder := v.Tree.Real(filepath.Join(home, chart.Name)); {
	case helm.IsChart(v.Tree, folder) && v.mayRead(folder):
		found.Path = folder
	case chart.Repo == "":
		v.k.report(at.Child("name"), fmt.Sprintf("there is no chart in `%s`, and no `repo` to pull it from", v.Tree.Name(folder)), "Correct the name or `helmGlobals.chartHome`, or give a `repo`.")
		return
	default:
		found.UseFetched(helm.Published(chart.Repo, chart.Name, chart.Version))
	}
	if chart.NameTemplate != "" {
		found.doubt = "its release is named by a template, which was not run"
	}
	var file, inline helm.Values
	if chart.ValuesFile != "" {
		file = v.valuesIn(at.Child("valuesFile"), chart.ValuesFile, &found)
	} else if found.Path != "" && chart.ValuesMerge == "merge" {
		if defaults, exists := found.ValuesInChart("values.yaml"); exists {
			file = helm.Values{defaults}
		}
	}
	if len(chart.ValuesInline) > 0 {
		holder := manifest.NewObject(map[string]any{"valuesInline": chart.ValuesInline}, manifest.Stamped{From: v.k.origin, At: at})
		inline = helm.Values{helm.ObjectLayer(holder, manifest.Path{"valuesInline"})}
	}
	switch {
	case chart.ValuesMerge == "merge":
		found.Values = slices.Concat(inline, file)
	case chart.ValuesMerge == "replace" && inline != nil:
		found.Values = inline
	default:
		found.Values = slices.Concat(file, inline)
	}
	for i, name := range chart.AdditionalValuesFiles {
		found.Values = append(found.Values, v.valuesIn(at.Child("additionalValuesFiles", i), name, &found)...)
	}
	v.k.charts = append(v.k.charts, found)
}

func (v *resolver) valuesIn(at manifest.Path, reference string, chart *inflation) helm.Values {
	// The file may be one of the chart's own, which kustomize has pulled by the time that it reads it.
	if chart.Remote.Repository != "" && !v.Tree.Exists(filepath.Join(v.k.Folder, reference)) && filepath.Base(filepath.Dir(reference)) == chart.Remote.Name {
		if chart.Path == "" {
			return nil
		}
		if layer, found := chart.ValuesInChart(filepath.Base(reference)); found {
			return helm.Values{layer}
		}
	}
	v.localise(&reference, at...)
	path, isRemote := v.locate(at, reference)
	if isRemote {
		chart.doubt = fmt.Sprintf("it was rendered without `%s`", reference)
	}
	if path == "" {
		v.broken = v.broken || !isRemote
		return nil
	}
	delete(v.k.references, filepath.Join(v.k.Folder, reference)) // The library never asks for it.
	_, data := v.read(path)
	return helm.Values{helm.FileLayer(v.Tree, path, data)}
}

// inflate renders the charts of a layer and of all that it includes, and gives their objects to the layers.
// A chart without a namespace takes that of the nearest kustomization that has one.
func (b *building) inflate(ctx context.Context, layer *Kustomization, namespace string) (outputs []deploy.Output) {
	if b.inflated[layer] {
		return nil
	}
	b.inflated[layer] = true
	if layer != b.amends || b.spec.Namespace == "" {
		namespace = cmp.Or(layer.spec.Namespace, namespace)
	}
	for _, chart := range layer.charts {
		release := chart.Release
		if release.Namespace = cmp.Or(release.Namespace, namespace); release.Namespace == "" {
			release.Namespace, release.AnyNamespace = "default", true
		}
		output := release.Render(ctx)
		for i := range output.Gaps {
			if gap := &output.Gaps[i]; gap.Rule == manifest.RuleNotSeen && release.Path == "" {
				gap.Rule, gap.Remedy = RuleBuild, cmp.Or(gap.Remedy, b.reader.pipeRemedy("--enable-helm ", layer.Folder))
			}
		}
		if chart.doubt != "" {
			output = output.Doubted(chart.doubt).WithDoubtfulFindings(chart.doubt)
		}
		if objects := output.Map(keepNamespace).Objects(); len(objects) > 0 {
			b.give(layer, objects)
		}
		output.Parts, outputs = nil, append(outputs, output)
	}
	for _, included := range layer.includes {
		outputs = append(outputs, b.inflate(ctx, included, namespace)...)
	}
	return outputs
}

// keepNamespace keeps the kustomization's namespace from replacing one that the chart has set. Objects without
// a namespace do get it, as they did before kustomize 5.8 and still mostly do from their deployer.
func keepNamespace(object *manifest.Object) *manifest.Object {
	if object.Namespace == "" {
		return object
	}
	return object.With(manifest.Path{"metadata", "annotations", konfig.HelmGeneratedAnnotation}, "true")
}
