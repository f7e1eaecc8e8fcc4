package flux

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// chartSpec is the part of a HelmRelease, or of the HelmChart that it refers to, that names the chart.
type chartSpec struct {
	value  any
	source sourceRef
	// byRef says that the HelmRelease has a chartRef in place of its own spec.chart.
	byRef bool
}

func chartSpecOf(site deploy.Site) chartSpec {
	owner := site.Owner
	spec := chartSpec{value: manifest.Map(owner.Value, "spec", "chart", "spec"), source: sourceAt(owner, "spec", "chart", "spec", "sourceRef")}
	if owner.Text("spec", "chartRef", "kind") == "" {
		return spec
	}
	spec.source, spec.byRef = sourceAt(owner, "spec", "chartRef"), true
	if chart := spec.source.find(site); chart != nil && chart.Kind == "HelmChart" {
		spec.value, spec.source = chart.Value["spec"], sourceAt(chart, "spec", "sourceRef")
	}
	return spec
}

// field returns the field of the HelmRelease at which a fault in a field of the spec is shown.
func (c chartSpec) field(steps ...any) manifest.Path {
	switch {
	case c.byRef:
		return manifest.Path{"spec", "chartRef"}
	case len(steps) == 0:
		return manifest.Path{"spec", "chart"}
	}
	return manifest.Path{"spec", "chart", "spec"}.Child(steps...)
}

// findChart gives a release its chart, with the values files that come from the same source.
func (d *Deployer) findChart(site deploy.Site, release *helm.Release) (top string, faults []manifest.Finding) {
	spec := chartSpecOf(site)
	name, found := manifest.Text(spec.value, "chart"), spec.source.find(site)
	release.Remote = helm.Remote{Repository: spec.source.String(), Name: name, Version: manifest.Text(spec.value, "version"), At: spec.field()}
	if found != nil {
		ref := manifest.Map(found.Value, "spec", "ref")
		release.Remote.Repository = cmp.Or(found.Text("spec", "url"), release.Remote.Repository)
		release.Remote.Version = cmp.Or(manifest.Text(ref, "digest"), manifest.Text(ref, "semver"), manifest.Text(ref, "tag"), release.Remote.Version)
	}
	if !slices.Contains([]string{"GitRepository", "Bucket", "ExternalArtifact"}, spec.source.kind) {
		release.Remote.VersionAt = spec.field("version")
		return "", useFetchedChart(release, found, spec)
	}
	place := d.locate(site, spec.source, name)
	release.Remote.Wanted = place.Remote
	if place.Missing {
		return "", []manifest.Finding{d.MissingPath(spec.field("chart"), name, place.Path, "Flux finds no chart to install")}
	}
	if !place.Found() || d.Tree.IsFolder(place.Path) && !helm.IsChart(d.Tree, place.Path) {
		return "", nil
	}
	release.Path = place.Path
	return place.Top, d.addValuesFiles(release, place.Top, spec)
}

// addValuesFiles reads those of a chart that comes from a source's files. Flux keeps each path inside the source.
func (d *Deployer) addValuesFiles(release *helm.Release, top string, spec chartSpec) (faults []manifest.Finding) {
	for i, written := range manifest.Texts(spec.value, "valuesFiles") {
		file := filepath.Join(top, path.Clean("/"+written))
		switch data, err := d.Tree.Read(file); {
		case err == nil:
			release.Values, release.NoDefaults = append(release.Values, helm.FileLayer(d.Tree, file, data)), true
		case deploy.HasVariable(written) || spec.source.kind != "GitRepository":
			release.Values = append(release.Values, helm.Layer{Vague: true})
		case d.Tree.Exists(file):
			faults = append(faults, source.Unreadable(d.Tree.Name(file), err))
		case !manifest.IsTrue(spec.value, "ignoreMissingValuesFiles"):
			faults = append(faults, d.MissingPath(spec.field("valuesFiles", i), written, file, "Flux cannot build the chart"))
		}
	}
	return faults
}

// useFetchedChart gives a release the chart of a HelmRepository or OCIRepository, with the values files that the chart holds.
// from is nil when that source is not in the repository.
func useFetchedChart(release *helm.Release, from *manifest.Object, spec chartSpec) (faults []manifest.Finding) {
	wanted := remoteOf(from, manifest.RemoteChart)
	if name := manifest.Text(spec.value, "chart"); from != nil && from.Kind == "HelmRepository" && from.Text("spec", "url") != "" && name != "" {
		wanted = helm.Published(from.Text("spec", "url"), name, manifest.Text(spec.value, "version"))
	}
	release.UseFetched(wanted)
	if release.Path == "" {
		return nil
	}
	for i, file := range manifest.Texts(spec.value, "valuesFiles") {
		if layer, found := release.ValuesInChart(file); found {
			release.Values, release.NoDefaults = append(release.Values, layer), true
		} else if deploy.HasVariable(file) {
			release.Values = append(release.Values, helm.Layer{Vague: true})
		} else if !manifest.IsTrue(spec.value, "ignoreMissingValuesFiles") {
			faults = append(faults, helm.NotInChart(spec.field("valuesFiles", i), file, "Flux cannot build the chart"))
		}
	}
	return faults
}
