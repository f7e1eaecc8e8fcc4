package flux

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// strictSince is the minor version, of Flux 2 and of its kustomize-controller 1, from which an unset variable fails a build by default.
const strictSince = 9

// oneMinor matches a version, or a range within one minor version such as 2.8.x.
var oneMinor = regexp.MustCompile(`^[v~]?[12]\.(\d+)(\.[\w*.-]+)?$`)

// isLenient reports whether the cluster's Flux is known to leave an unset variable empty.
func isLenient(site deploy.Site) bool {
	version, settings := installedFlux(site)
	if _, setting, isSet := strings.Cut(settings, "StrictPostBuildSubstitutions="); isSet {
		return strings.HasPrefix(setting, "false")
	}
	match := oneMinor.FindStringSubmatch(version)
	if match == nil {
		return false
	}
	minor, _ := strconv.Atoi(match[1]) // It is all digits.
	return minor < strictSince
}

// installedFlux returns the version and the text of the settings that git has of the controller: its Deployment, or what the operator makes that of.
func installedFlux(site deploy.Site) (version, settings string) {
	if controller := site.Find("apps", "Deployment", BootstrapName, "kustomize-controller"); controller != nil {
		container := manifest.Map(controller.Value, "spec", "template", "spec", "containers", 0)
		image, _, _ := strings.Cut(manifest.Text(container, "image"), "@")
		return image[strings.LastIndex(image, ":")+1:], fmt.Sprint(container["args"])
	}
	var instance any
	if instances := site.All(site.Cluster(), operatorGroup, "FluxInstance"); len(instances) == 1 {
		instance = instances[0].Value["spec"]
	} else if release := site.Find(helmGroup, "HelmRelease", BootstrapName, "flux-instance"); release != nil {
		instance = instanceValues.Lookup(release.Value)
	}
	return manifest.Text(instance, "distribution", "version"), fmt.Sprint(manifest.Map(instance, "kustomize"))
}
