package flux

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// From these versions, of kustomize-controller and of Flux as a whole, an unset variable fails a build by default.
var strictController, strictFlux = version.MajorMinor(1, 9), version.MajorMinor(2, 9)

// isLenient reports whether the cluster's Flux is known to leave an unset variable empty.
// It reads the controller's Deployment, or else what the operator makes that of.
func isLenient(site deploy.Site) bool {
	if controller := site.Find("apps", "Deployment", BootstrapName, "kustomize-controller"); controller != nil {
		container := manifest.Map(controller.Value, "spec", "template", "spec", "containers", 0)
		image, _, _ := strings.Cut(manifest.Text(container, "image"), "@")
		return leavesEmpty(container["args"], image[strings.LastIndex(image, ":")+1:], strictController)
	}
	var instance any
	if instances := site.All(site.Cluster(), operatorGroup, "FluxInstance"); len(instances) == 1 {
		instance = instances[0].Value["spec"]
	} else if release := site.Find(helmGroup, "HelmRelease", BootstrapName, "flux-instance"); release != nil {
		if holder := valuesOf(site, release); holder != nil {
			instance = instanceValues.Lookup(holder.Value)
		}
	}
	return leavesEmpty(manifest.Map(instance, "kustomize"), strings.TrimPrefix(manifest.Text(instance, "distribution", "version"), "~"), strictFlux)
}

// leavesEmpty goes by the feature gate, or else by a version or a range within one minor version, such as 2.8.x.
func leavesEmpty(settings any, written string, strictSince *version.Version) bool {
	if _, setting, isSet := strings.Cut(fmt.Sprint(settings), "StrictPostBuildSubstitutions="); isSet {
		return strings.HasPrefix(setting, "false")
	}
	running, err := version.ParseGeneric(written)
	return err == nil && !strings.ContainsAny(written, " |,") && running.LessThan(strictSince)
}
