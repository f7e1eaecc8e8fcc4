package flux_test

import (
	"testing"

	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func TestMain(m *testing.M) { dt.Main(m) }

func kustomization(name, path, more string) string {
	return dt.Manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "flux-system/"+name,
		"spec: {sourceRef: {kind: GitRepository, name: flux-system}, path: "+path+", "+more+"}")
}

func TestVariablesComeFromAnywhereInTheCluster(t *testing.T) {
	got := dt.Files{
		"cluster/a.yaml":  kustomization("apps", "apps", "postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}") + kustomization("infra", "infra", ""),
		"infra/a.yaml":    kustomization("settings", "settings", ""),
		"settings/a.yaml": dt.Manifest("v1", "ConfigMap", "flux-system/vars", "data: {NAME: web}"),
		"apps/a.yaml":     dt.ConfigMap("shop/'${NAME}'"),
	}.Load(t)
	web := got.Object(t, "ConfigMap shop/web")
	dt.Equal(t, []any{web.Delivery.Applier, web.Delivery.Owner.Name, web.Delivery.Claimed}, []any{manifest.Flux, "apps", true})
}

func TestFollowedKustomizationsAreNotAnnotated(t *testing.T) {
	got := dt.Files{"cluster/a.yaml": kustomization("apps", "apps", ""), "apps/a.yaml": dt.ConfigMap("shop/a")}.Load(t)
	owner := got.Object(t, "Kustomization flux-system/apps")
	dt.Equal(t, got.Sets[0].Followed, []manifest.Identity{owner.Identity()})
	dt.Equal(t, manifest.Map(owner.Value, "metadata", "annotations"), nil)
}
