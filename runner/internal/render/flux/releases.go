package flux

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/render/helm"
)

// ChartPath returns the path, with a slash before it, of the chart that a HelmRelease takes from a git repository, or "".
func ChartPath(object *manifest.Object) string {
	chart := manifest.Path{"spec", "chart", "spec"}.Lookup(object.Value)
	if object.Kind != "HelmRelease" || object.Group() != "helm.toolkit.fluxcd.io" || manifest.Text(chart, "sourceRef", "kind") != "GitRepository" {
		return ""
	}
	return path.Clean("/" + manifest.Text(chart, "chart"))
}

// Release returns what a HelmRelease installs from the chart folder, whose real path ends in its ChartPath.
// It is not known when some values come from the cluster.
func Release(object *manifest.Object, folder string) (release helm.Release, known bool) {
	spec := object.Value["spec"]
	name, target := object.Name, manifest.Text(spec, "targetNamespace")
	if target != "" {
		name = target + "-" + name
	}
	release = helm.Release{
		Path:        folder,
		Name:        find.Name(folder) + " (" + object.String() + ")",
		ReleaseName: cmp.Or(manifest.Text(spec, "releaseName"), name),
		Namespace:   cmp.Or(target, object.Namespace),
	}
	root := strings.TrimSuffix(folder, filepath.FromSlash(ChartPath(object)))
	for _, file := range list(spec, "chart", "spec", "valuesFiles") {
		release.Values = append(release.Values, filepath.Join(root, manifest.Text(file)))
	}
	return release, len(object.Unknown) == 0 && len(list(spec, "valuesFrom")) == 0 && len(list(spec, "postRenderers")) == 0
}
