package e2e_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/fetch/fetchtest"
)

// fetching is a repository, a host for all that it names, and a cache inside the repository, as in CI.
type fetching struct {
	*fetchtest.Host
	t          *testing.T
	dir, cache string
}

func newFetching(t *testing.T, contents files) *fetching {
	t.Helper()
	t.Parallel()
	dir := tree(t, contents)
	return &fetching{Host: fetchtest.NewHost(t), t: t, dir: dir, cache: filepath.Join(dir, "cache")}
}

func (f *fetching) run(args ...string) outcome {
	f.t.Helper()
	command := exec.Command(runnerPath, args...)
	command.Env = append(os.Environ(), "CROSSCHECK_CACHE="+f.cache, "HELM_CONFIG_HOME="+f.cache, "DOCKER_CONFIG="+f.cache)
	return execute(f.t, f.dir, command)
}

func (f *fetching) fetch(exit int, args ...string) outcome {
	f.t.Helper()
	for _, mirror := range f.Mirrors() {
		args = append(args, "--mirror", mirror)
	}
	result := f.run(append([]string{"fetch"}, args...)...)
	if result.exit != exit {
		f.t.Fatalf("exit %d, want %d\n%s%s", result.exit, exit, result.stderr, result.stdout)
	}
	return result
}

// expect checks offline, and compares the number of gaps and all the findings.
func (f *fetching) expect(gaps int, places ...string) report {
	f.t.Helper()
	f.Requests()
	result := f.run("test", "--format", "json")
	found := decode[report](f.t, result)
	equal(f.t, found.places(anyFinding), places)
	equal(f.t, len(decode[struct{ Gaps []any }](f.t, result).Gaps), gaps)
	equal(f.t, len(f.Requests()), 0)
	return found
}

// webChart has a Deployment that would get much advice, and a Service with the port http.
func webChart(version string, more files) string {
	contents := files{
		"values.yaml": "replicaCount: 1\nimage: {repository: web, tag: latest}\npullPolicy: Always\npodLabels: {}\n",
		"templates/all.yaml": `apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ .Release.Name }}}
spec:
  replicas: {{ .Values.replicaCount }}
  selector: {matchLabels: {app: {{ .Release.Name }}}}
  template:
    metadata:
      labels: {{ merge (dict "app" .Release.Name) .Values.podLabels | toJson }}
    spec:
      containers:
        - name: web
          image: {{ .Values.image.repository }}:{{ .Values.image.tag }}
          imagePullPolicy: {{ .Values.pullPolicy }}
          ports: [{name: http, containerPort: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: {{ .Release.Name }}}
spec:
  selector: {app: {{ .Release.Name }}}
  ports: [{name: http, port: 80}]
`,
	}
	for name, text := range more {
		contents[name] = text
	}
	return fetchtest.Chart("web", version, contents)
}

const helmRepository = `apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: charts, namespace: shop}
spec: {interval: 1h, url: https://charts.example}
`

// webRelease has its version in line 9, and its values from line 12.
func webRelease(version string, values ...string) string {
	return `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web, namespace: shop}
spec:
  interval: 1h
  chart:
    spec:
      chart: web
      version: "` + version + `"
      sourceRef: {kind: HelmRepository, name: charts}
  values:
    ` + strings.Join(values, "\n    ") + "\n"
}

func TestAFetchedChartIsJudgedAtItsRelease(t *testing.T) {
	f := newFetching(t, files{"source.yaml": helmRepository, "release.yaml": webRelease("1.x", "pullPolicy: Sometimes", "replicas: 2"), "route.yaml": `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: shop}
spec:
  defaultBackend: {service: {name: web, port: {name: https}}}
`})
	f.Publish("charts.example", "web", "1.2.0", webChart("1.2.0", files{"templates/bad.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: Bad}}"}))
	contains(t, f.run("test").stdout, "1 chart: run `runner fetch`")
	contains(t, f.fetch(0).stderr, "[1/1] fetched  chart https://charts.example/web 1.x (1.2.0)")

	found := f.expect(0, "release.yaml:6 object-name", "release.yaml:12 container-image", "release.yaml:13 unused-value", "route.yaml:5 dangling-ingress")
	equal(t, found.Summary.Files, 3)
	contains(t, found.Findings[0].Related[0].Location.File, "web-1.2.0.tgz/web/templates/bad.yaml")
	contains(t, found.Findings[2].Message, "did you mean `replicaCount`?")
	contains(t, f.run("test", "--advise-fetched").stdout, "latest-tag")

	contains(t, f.fetch(0).stdout, "Nothing to fetch")
	equal(t, len(f.Requests()), 0)
}

func TestAnAbsentVersionIsAnErrorAndAHostThatIsDownIsAGap(t *testing.T) {
	f := newFetching(t, files{"source.yaml": helmRepository, "release.yaml": webRelease("1.3.0")})
	f.fetch(1)
	f.expect(1)
	f.Publish("charts.example", "web", "1.2.0", webChart("1.2.0", nil))
	f.fetch(1)
	contains(t, f.expect(0, "release.yaml:9 missing-version").Findings[0].Message, "has no version `1.3.0`; its latest is 1.2.0")
	f.Publish("charts.example", "web", "1.3.0", webChart("1.3.0", nil))
	f.fetch(0)
	f.expect(0)
}

func TestDependenciesAndTheirSchemasAreFetched(t *testing.T) {
	f := newFetching(t, files{
		"shop/Chart.yaml":  "apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies:\n  - {name: web, version: ^1.0.0, repository: oci://registry.example/charts}\n",
		"shop/Chart.lock":  "dependencies: [{name: web, version: 1.1.0, repository: oci://registry.example/charts}]\n",
		"shop/values.yaml": "web:\n  replicaCount: 11\n  image:\n    tga: '1'\n",
	})
	for _, version := range []string{"1.1.0", "1.2.0"} {
		f.Push("registry.example/charts/web", version, fetchtest.ChartLayer, webChart(version, files{"values.schema.json": `{"$ref": "https://schemas.example/` + version + `/all.json"}`}))
	}
	f.Put("schemas.example/1.1.0/all.json", `{"properties": {"replicaCount": {"$ref": "parts.json#/count"}}}`)
	f.Put("schemas.example/1.1.0/parts.json", `{"count": {"maximum": 10}}`)
	f.fetch(0)
	f.expect(0, "shop/values.yaml:2 helm-values")
	write(t, f.dir, files{"shop/values.yaml": "web:\n  pullPolicy: Sometimes\n  image:\n    tga: '1'\n"})
	f.expect(0, "shop/values.yaml:2 container-image", "shop/values.yaml:4 unused-value")
}

const badService = "apiVersion: v1\nkind: Service\nmetadata: {name: far, namespace: shop}\nspec: {type: ExternalName, externalName: far.example, ports: [{port: 70000}]}\n"

func TestRemotePartsOfAKustomization(t *testing.T) {
	f := newFetching(t, files{"kustomization.yaml": `resources:
  - https://git.example/acme/apps//base?ref=main
  - https://files.example/settings.yaml
patches:
  - path: https://files.example/patch.yaml
helmCharts:
  - {name: web, repo: https://charts.example, version: 1.0.0, releaseName: web, namespace: shop, valuesFile: charts/web-1.0.0/web/values-bad.yaml}
`})
	f.Repository("git.example/acme/apps").Commit(files{"base/kustomization.yaml": "resources: [https://files.example/service.yaml]"})
	f.Put("files.example/service.yaml", badService)
	f.Put("files.example/settings.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}")
	f.Put("files.example/patch.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {patched: indeed}}")
	f.Publish("charts.example", "web", "1.0.0", webChart("1.0.0", files{"values-bad.yaml": "pullPolicy: Sometimes"}))
	f.fetch(0)
	f.expect(0, "kustomization.yaml:2 service-ports", "kustomization.yaml:7 container-image")
	contains(t, f.run("render").stdout, "patched: indeed")
}

func TestFixLeavesWhatWasFetched(t *testing.T) {
	f := newFetching(t, files{"kustomization.yaml": "resources: [https://files.example/pod.yaml]"})
	f.Put("files.example/pod.yaml", podWith("comand: [a]"))
	f.fetch(0)
	contains(t, f.run("fix").stdout, "Edits made: 0.", "unknown field `comand`")
}

func TestAFetchedBaseCannotReadTheUsersFiles(t *testing.T) {
	f := newFetching(t, files{"kustomization.yaml": "resources:\n  - github.com/acme/apps\n", "private.txt": "do not show"})
	f.Repository("github.com/acme/apps").Commit(files{"kustomization.yaml": "configMapGenerator: [{name: a, files: [../../../../private.txt]}]"})
	f.fetch(0)
	contains(t, f.expect(0, "kustomization.yaml:2 kustomize-build").Findings[0].Message, "leads out of the repository that was fetched")
}

func TestFluxSourcesElsewhere(t *testing.T) {
	apply := func(name, kind, path string) string {
		return fmt.Sprintf("apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: %s, namespace: shop}\nspec:\n"+
			"  sourceRef: {kind: %s, name: far}\n  path: %s\n---\n", name, kind, path)
	}
	f := newFetching(t, files{
		"sources.yaml": "{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: far, namespace: shop}, spec: {url: 'ssh://git@git.example/acme/apps', ref: {semver: 1.x}}}\n---\n" +
			"{apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, metadata: {name: far, namespace: shop}, spec: {url: 'oci://registry.example/apps'}}\n",
		"apps.yaml": apply("git", "GitRepository", "./web") + apply("typo", "GitRepository", "./wbe") + apply("oci", "OCIRepository", "./deploy"),
	})
	repository := f.Repository("git.example/acme/apps")
	repository.Commit(files{"web/release.yaml": webRelease("1.0.0", "pullPolicy: Sometimes", "replicas: 2"), "web/source.yaml": helmRepository})
	repository.Git("tag", "v1.0.0")
	f.Publish("charts.example", "web", "1.0.0", webChart("1.0.0", nil))
	f.Push("registry.example/apps", "latest", fetchtest.FluxLayer, fetchtest.Archive(files{"deploy/service.yaml": badService}))
	f.fetch(0)
	f.expect(0, "apps.yaml:6 container-image", "apps.yaml:13 missing-path", "apps.yaml:20 service-ports")
}

func TestArgoSourcesElsewhere(t *testing.T) {
	f := newFetching(t, files{"app.yaml": `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web, namespace: argocd}
spec:
  project: default
  destination: {server: https://kubernetes.default.svc, namespace: shop}
  sources:
    - repoURL: registry.example/charts
      chart: web
      targetRevision: 1.*
      helm:
        valueFiles: [values-large.yaml, $far/values.yaml]
    - {repoURL: https://git.example/acme/apps.git, targetRevision: HEAD, ref: far}
    - {repoURL: https://git.example/acme/apps.git, targetRevision: HEAD, path: plain}
`})
	f.Push("registry.example/charts/web", "1.0.0", fetchtest.ChartLayer, webChart("1.0.0", files{"values-large.yaml": "replicaCount: 9"}))
	f.Repository("git.example/acme/apps").Commit(files{"values.yaml": "image: {tag: far}", "plain/service.yaml": badService})
	f.fetch(0)
	f.expect(0, "app.yaml:14 service-ports")
	contains(t, f.run("render").stdout, "replicas: 9", "image: web:far")
}

func TestHelmfileChartsAreFetched(t *testing.T) {
	f := newFetching(t, files{"helmfile.yaml": `repositories: [{name: far, url: https://charts.example}]
releases:
  - name: web
    namespace: shop
    chart: far/web
    version: 1.0.0
    values:
      - pullPolicy: Sometimes
`})
	f.Publish("charts.example", "web", "1.0.0", webChart("1.0.0", nil))
	f.fetch(0)
	f.expect(0, "helmfile.yaml:8 container-image")
}

func TestSchemasComeFromChartsAndThenFromTheCatalogue(t *testing.T) {
	resource := func(kind, spec string) string {
		return "apiVersion: example.com/v1\nkind: " + kind + "\nmetadata: {name: a, namespace: shop}\nspec: {" + spec + "}\n"
	}
	f := newFetching(t, files{
		"source.yaml": helmRepository, "release.yaml": webRelease("1.0.0"),
		"charted.yaml": resource("Charted", "anything: 1"), "listed.yaml": resource("Listed", "sise: 1, anything: 1"), "unlisted.yaml": resource("Unlisted", ""),
	})
	const schema = `{"type": "object", "properties": {"spec": {"type": "object", "properties": {"size": {"type": "integer"}}}}}`
	f.Publish("charts.example", "web", "1.0.0", webChart("1.0.0", files{"crds/charted.yaml": "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, " +
		"metadata: {name: charteds.example.com}, spec: {group: example.com, scope: Namespaced, names: {kind: Charted, plural: charteds}, " +
		"versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: " + schema + "}}]}}"}))
	f.Put("catalog.example/example.com/listed_v1.json", schema)
	if progress := f.fetch(0, "--catalog", "https://catalog.example").stderr; strings.Contains(progress, "charted") {
		t.Errorf("the catalogue was asked for a kind that a chart defines:\n%s", progress)
	}
	found := f.expect(0, "charted.yaml:4 unknown-field", "listed.yaml:4 unknown-field", "listed.yaml:4 unknown-field")
	equal(t, []int{found.Summary.Errors, found.Summary.Warnings, found.Summary.Unvalidated}, []int{2, 1, 1})
}

func TestFetchCannotStart(t *testing.T) {
	f := newFetching(t, files{"release.yaml": webRelease("1.0.0"), "empty/README": ""})
	contains(t, f.fetch(2, "--mirror", "nonsense").stderr, "is not FROM=TO")
	contains(t, f.fetch(2, "empty").stderr, "no Kubernetes manifest found")
}

func TestUnderRootTheCacheIsUsedAndTheConfigsMirrorsAreNot(t *testing.T) {
	f := newFetching(t, files{"release.yaml": webRelease("1.0.0", "pullPolicy: Sometimes")})
	f.cache = t.TempDir()
	f.Publish("charts.example", "web", "1.0.0", webChart("1.0.0", nil))
	f.Publish("other", "web", "1.0.0", webChart("1.0.0", nil))
	write(t, f.dir, files{
		"source.yaml":      strings.Replace(helmRepository, "https:/", f.URL, 1),
		".crosscheck.yaml": "mirrors: ['" + f.URL + "/charts.example=" + f.URL + "/other']",
	})
	for flag, want := range map[string]string{"--root=.": "/charts.example/index.yaml", "--namespace=shop": "/other/index.yaml"} {
		if result := f.run("fetch", "--update", flag); result.exit != 0 {
			t.Fatalf("%s: %+v", flag, result)
		}
		equal(t, f.Requests()[0].URL.Path, want)
	}
	equal(t, decode[report](t, f.run("test", "--root", ".", "--format", "json")).places(anyFinding), []string{"release.yaml:12 container-image"})
}
