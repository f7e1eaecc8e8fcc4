package flux

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func (d *Deployer) release(site deploy.Site) []*deploy.Unit {
	owner := site.Owner
	name, target := owner.Name, owner.Text("spec", "targetNamespace")
	if target != "" {
		name = target + "-" + name
	}
	release := helm.Release{Loader: d.Charts, Name: cmp.Or(owner.Text("spec", "releaseName"), name), Namespace: cmp.Or(target, owner.Namespace)}
	at, reference, chart := manifest.Path{"spec", "chart"}, sourceAt(owner, "spec", "chart", "spec", "sourceRef"), owner.Text("spec", "chart", "spec", "chart")
	if owner.Text("spec", "chartRef", "kind") != "" {
		at, reference = manifest.Path{"spec", "chartRef"}, sourceAt(owner, "spec", "chartRef")
	}
	if reference.kind == "GitRepository" {
		release.Path = d.locate(site, reference, chart)
	}
	if release.Path == "" || !helm.IsChart(d.Tree, release.Path) {
		return site.Lacks(manifest.Gap{
			Kind: manifest.GapChart, What: describe(site, reference, chart), Namespace: release.Namespace,
			Finding: manifest.Finding{Path: at, Message: "the chart is not in this repository, so what it installs is not checked"},
		})
	}
	top := strings.TrimSuffix(release.Path, filepath.FromSlash(path.Clean("/"+chart)))
	for _, file := range manifest.List(owner.Value, "spec", "chart", "spec", "valuesFiles") {
		if data, err := d.Tree.Read(filepath.Join(top, manifest.Text(file))); err == nil {
			release.Values = append(release.Values, helm.FileLayer(d.Tree, filepath.Join(top, manifest.Text(file)), data))
		}
	}
	release.Values = append(release.Values, helm.ObjectLayer(owner, manifest.Path{"spec", "values"}))
	unit := site.Unit(release)
	unit.Applier, unit.Folder, unit.Target.Namespace, unit.Late = manifest.Helm, release.Path, release.Namespace, true
	if len(owner.Unknown)+len(manifest.List(owner.Value, "spec", "valuesFrom"))+len(manifest.List(owner.Value, "spec", "postRenderers")) > 0 {
		unit.Doubts = []manifest.Doubt{{Why: "some of the release's values are not known"}}
	}
	return []*deploy.Unit{unit}
}
