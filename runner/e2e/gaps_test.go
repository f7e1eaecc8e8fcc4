package e2e_test

import (
	"testing"
)

const wrapperChart = shopChart + "dependencies:\n- {name: db, version: 1.0.0, repository: 'https://charts.invalid'}\n"

func TestGaps(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{
		"shop/Chart.yaml": wrapperChart, "edge/kustomization.yaml": "resources:\n- https://downloads.invalid/crds.yaml\n",
		"flux/release.yaml": "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: db, namespace: data}\n" +
			"spec:\n  interval: 1h\n  chart: {spec: {chart: db, sourceRef: {kind: HelmRepository, name: stable}}}\n",
		"testdata/a.yaml": podOf("Fixture"),
	})
	type gap struct {
		Kind, What string
		Object     objectRef
		Location   location
		Sets       []string
	}
	got := decode[struct {
		Gaps    []gap
		Summary struct{ Gaps, Undeployed, Errors int }
	}](t, run(t, dir, "test", "--format", "json"))
	equal(t, got.Gaps, []gap{
		{"base", "https://downloads.invalid/crds.yaml", objectRef{}, location{"edge/kustomization.yaml", 2, 3, false}, []string{"edge"}},
		{"chart", "HelmRepository data/stable/db", objectRef{"helm.toolkit.fluxcd.io/v2", "HelmRelease", "data", "db"}, location{"flux/release.yaml", 6, 3, false}, []string{"flux"}},
		{"chart", "https://charts.invalid/db 1.0.0", objectRef{}, location{"shop/Chart.yaml", 5, 4, false}, []string{"shop"}},
	})
	equal(t, [3]int{got.Summary.Gaps, got.Summary.Undeployed, got.Summary.Errors}, [3]int{3, 1, 0})

	text := run(t, dir, "test")
	equal(t, text.exit, 0)
	contains(t, text.stdout, "3 gaps", "Not deployed: 1 file. Not seen: 2 charts, 1 remote base.\n")
	contains(t, run(t, dir, "test", "--verbose").stdout, "https://charts.invalid/db 1.0.0 (shop/Chart.yaml:5:4)", "undeployed testdata/a.yaml (it lies under testdata)")
	equal(t, check(t, dir, "--strict").places(isError), []string{
		"edge/kustomization.yaml:2 kustomize-build", "flux/release.yaml:6 not-seen", "shop/Chart.yaml:5 helm-render", "testdata/a.yaml:3 object-name",
	})
}

func TestABaselineDoesNotHideWhatLiesBehindAGap(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{"shop/Chart.yaml": wrapperChart, "shop/templates/a.yaml": configMapNamed("a")})
	equal(t, run(t, dir, "baseline", "shop").exit, 0)
	write(t, dir, files{"shop/templates/a.yaml": "{{ if .Values.debug }}"})
	equal(t, check(t, dir, "shop", "--baseline", ".crosscheck-baseline.json").places(isError), []string{"shop/templates/a.yaml:1 helm-render"})
}
