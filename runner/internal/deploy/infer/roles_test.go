package infer_test

import (
	"strconv"
	"strings"
	"testing"

	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/fuzzseed"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

func TestMain(m *testing.M) { dt.Main(m) }

const chart = "apiVersion: v2\nname: shop\nversion: 1.0.0\n"

func applies(name, path string) string {
	return dt.Manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "flux-system/"+name, "spec: {sourceRef: {kind: GitRepository, name: flux-system}, path: "+path+"}")
}

func TestRoles(t *testing.T) {
	whole := dt.Manifest("v1", "Service", "web", "spec: {type: ClusterIP, ports: [{port: 80}]}")
	fragment := dt.Manifest("v1", "Service", "web", "spec: {type: NodePort}")
	const unversioned = "kind: User\nmetadata: {name: a}\n---\n"
	saved := dt.Manifest("v1", "ConfigMap", "a, uid: u, resourceVersion: '1'", "")
	flux := dt.Files{"clusters/live/a.yaml": applies("apps", "apps"), "apps/a.yaml": dt.ConfigMap("shop/a", "shop/b")}
	bootstrapped := flux.With(dt.Files{"clusters/live/self.yaml": applies("self", "clusters/live"), "old/a.yaml": dt.ConfigMap("shop/c", "shop/d", "shop/e", "shop/f", "shop/g")})
	many := func(count int) (text string) {
		for i := range count {
			text += applies("app-"+strconv.Itoa(i), "old")
		}
		return text
	}
	release := func(values string) string {
		return dt.Manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "flux-system/apps", "spec: {chartRef: {kind: OCIRepository, name: apps}, values: "+values+"}")
	}
	for name, test := range map[string]struct {
		files dt.Files
		paths string
		want  map[string]string
	}{
		"words are whole": {
			files: dt.Files{"testdata/a.yaml": whole, "mytestdata/a.yaml": whole, ".k8s/a.yaml": whole, "envs/test/a.yaml": whole, "a.tmpl.yaml": whole, "tmpl.yaml": whole},
			want: map[string]string{
				"testdata/a.yaml": "undeployed", "mytestdata/a.yaml": "deployed", ".k8s/a.yaml": "deployed", "envs/test/a.yaml": "deployed", "a.tmpl.yaml": "undeployed", "tmpl.yaml": "deployed",
			},
		},
		"fixtures are test data": {
			files: dt.Files{"lint/fixtures/a.yaml": whole, "test-data/a.yaml": whole, "light-fixtures/a.yaml": whole, "fixtures.yaml": whole},
			want:  map[string]string{"lint/fixtures/a.yaml": "undeployed", "test-data/a.yaml": "undeployed", "light-fixtures/a.yaml": "deployed", "fixtures.yaml": "deployed"},
		},
		"a template of any language": {
			files: dt.Files{"a.ftl.yaml": whole, "a.j2.yaml": whole, "pod-template.yaml": whole},
			want:  map[string]string{"a.ftl.yaml": "undeployed", "a.j2.yaml": "undeployed", "pod-template.yaml": "deployed"},
		},
		"a file with no apiVersion at all is another program's": {
			files: dt.Files{
				"users.yaml": strings.Repeat(unversioned, 3), "two.yaml": strings.Repeat(unversioned, 2), "mixed.yaml": strings.Repeat(unversioned, 3) + whole,
				"case.yaml": strings.Repeat("apiversion: v1\n"+unversioned, 3), "score.yaml": "{apiVersion: score.dev/v1b1, metadata: {name: a}, containers: {}}",
			},
			want: map[string]string{"users.yaml": "undeployed", "two.yaml": "deployed", "mixed.yaml": "deployed", "case.yaml": "deployed", "score.yaml": "other, skipped"},
		},
		"only below the path that was named": {
			files: dt.Files{"testdata/k8s/a.yaml": whole, "a.tmpl.yaml": whole}, paths: "testdata/k8s a.tmpl.yaml", want: map[string]string{"testdata/k8s/a.yaml": "deployed", "a.tmpl.yaml": "deployed"},
		},
		"a patch is incomplete and called one": {
			files: dt.Files{"patches/a.yaml": fragment, "kernel-patch/a.yaml": whole, "dispatch/a.yaml": fragment},
			want:  map[string]string{"patches/a.yaml": "undeployed", "kernel-patch/a.yaml": "deployed", "dispatch/a.yaml": "deployed"},
		},
		"saved output repeats an object": {
			files: dt.Files{"a.yaml": dt.ConfigMap("a"), "saved.yaml": saved, "alone.yaml": strings.Replace(saved, "name: a", "name: b", 1)},
			want:  map[string]string{"a.yaml": "deployed", "saved.yaml": "undeployed", "alone.yaml": "deployed"},
		},
		"every candidate is counted": {
			files: dt.Files{"shop/Chart.yaml": chart, "shop/charts/a.yaml": whole, "shop/values.yaml": "{}", "shop/templates/a.yaml": whole, "x.yaml.tpl": whole, "compose.yaml": "a: b", "notes.txt": whole},
			want: map[string]string{
				"shop/charts/a.yaml": "undeployed, skipped", "shop/values.yaml": "part", "shop/templates/a.yaml": "deployed",
				"x.yaml.tpl": "undeployed, skipped", "compose.yaml": "other, skipped", "notes.txt": "not met",
			},
		},
		"a test does not take the real manifests with it": {
			files: dt.Files{"testdata/kustomization.yaml": "resources: [../k8s/a.yaml, a.yaml]", "testdata/a.yaml": dt.ConfigMap("a"), "k8s/a.yaml": whole},
			want:  map[string]string{"k8s/a.yaml": "deployed", "testdata/a.yaml": "undeployed"},
		},
		"tests share the folder that is named after their tool": {
			files: dt.Files{
				"a/.chainsaw-test/one/chainsaw-test.yaml": "a: b", "a/.chainsaw-test/resources/a.yaml": whole, "a/a.yaml": whole,
				"b/chainsaw-test.yaml": "a: b", "b/a.yaml": whole, "b/apps/a.yaml": whole, "chainsaw/a.yaml": whole,
			},
			want: map[string]string{
				"a/.chainsaw-test/resources/a.yaml": "undeployed, skipped", "a/a.yaml": "deployed",
				"b/a.yaml": "undeployed, skipped", "b/apps/a.yaml": "deployed", "chainsaw/a.yaml": "deployed",
			},
		},
		"Ansible copies a kustomization before it is built": {
			files: dt.Files{
				"new/tasks/main.yaml": "[]", "new/templates/a/kustomization.yaml": "resources: [../base, a.yaml]", "new/templates/a/a.yaml": whole,
				"templates/a/kustomization.yaml": "resources: [a.yaml]", "templates/a/a.yaml": whole,
			},
			want: map[string]string{"new/templates/a/a.yaml": "undeployed", "templates/a/a.yaml": "deployed"},
		},
		"a deployer beats a name": {
			files: dt.Files{"clusters/live/a.yaml": applies("apps", "testdata"), "testdata/a.yaml": dt.ConfigMap("shop/a")}, want: map[string]string{"testdata/a.yaml": "deployed"},
		},
		"deployers reach most": {
			files: flux.With(dt.Files{"hack/a.yaml": whole, "clusters/live/more/a.yaml": dt.ConfigMap("x")}),
			want:  map[string]string{"hack/a.yaml": "undeployed", "clusters/live/a.yaml": "deployed", "clusters/live/more/a.yaml": "deployed"},
		},
		"deployers reach little": {files: flux.With(dt.Files{"k8s/a.yaml": dt.ConfigMap("a", "b", "c", "d")}), want: map[string]string{"k8s/a.yaml": "deployed"}},
		"but not what is put aside": {
			files: flux.With(dt.Files{"_deprecated/a.yaml": dt.ConfigMap("a", "b", "c", "d"), "archives/a.yaml": whole}),
			want:  map[string]string{"_deprecated/a.yaml": "undeployed", "archives/a.yaml": "deployed"},
		},
		"with no deployer, such a name says nothing": {files: dt.Files{"archive/a.yaml": whole}, want: map[string]string{"archive/a.yaml": "deployed"}},
		"templates for new projects": {
			files: dt.Files{
				"new/template.yaml": "{apiVersion: scaffolder.backstage.io/v1beta3, kind: Template, spec: {}}", "new/skeleton/a.yaml": whole,
				"{{cookiecutter.name}}/a.yaml": whole, "cloud/template.yaml": "Resources: {}", "cloud/a.yaml": whole,
			},
			want: map[string]string{"new/skeleton/a.yaml": "undeployed", "{{cookiecutter.name}}/a.yaml": "undeployed", "cloud/a.yaml": "deployed"},
		},
		"after a bootstrap, an archived root is none": {
			files: bootstrapped.With(dt.Files{"archive/a.yaml": applies("old", "old")}), want: map[string]string{"archive/a.yaml": "undeployed", "old/a.yaml": "undeployed"},
		},
		"a bootstrap does not retire what dwarfs it": {
			files: bootstrapped.With(dt.Files{"prod/a.yaml": many(10)}), want: map[string]string{"prod/a.yaml": "deployed", "old/a.yaml": "deployed"},
		},
		"but a few roots are leftovers": {files: bootstrapped.With(dt.Files{"prod/a.yaml": many(9)}), want: map[string]string{"prod/a.yaml": "undeployed"}},
		"and so is any archive":         {files: bootstrapped.With(dt.Files{"archive/a.yaml": many(10)}), want: map[string]string{"archive/a.yaml": "undeployed"}},
		"an unseen chart may make Applications of the paths in its values": {
			files: flux.With(dt.Files{"apps/chart.yaml": release("{applications: [{source: {path: sites/one}}]}"), "sites/one/a.yaml": whole, "sites/two/a.yaml": whole}),
			want:  map[string]string{"sites/one/a.yaml": "deployed", "sites/two/a.yaml": "undeployed"},
		},
		"not every path in values is such a one": {
			files: flux.With(dt.Files{"apps/chart.yaml": release("{volume: {path: sites/one}}"), "sites/one/a.yaml": whole}), want: map[string]string{"sites/one/a.yaml": "undeployed"},
		},
		"no root is one that a deployed kustomization has commented out": {
			files: flux.With(dt.Files{"apps/kustomization.yaml": "resources:\n- a.yaml\n# - idle.yaml", "apps/idle.yaml": applies("idle", "idle"), "idle/a.yaml": dt.ConfigMap("shop/c")}),
			want:  map[string]string{"apps/idle.yaml": "undeployed", "idle/a.yaml": "undeployed"},
		},
		"nor a folder that it has commented out": {
			files: flux.With(dt.Files{
				"apps/kustomization.yaml": "resources:\n- a.yaml\n# - idle", "apps/idle/kustomization.yaml": "resources: [a.yaml]",
				"apps/idle/a.yaml": applies("idle", "idle"), "idle/a.yaml": dt.ConfigMap("shop/c"),
			}),
			want: map[string]string{"apps/idle/a.yaml": "undeployed", "idle/a.yaml": "undeployed", "apps/a.yaml": "deployed"},
		},
		"nor a folder of a cluster whose bootstrap applies another": {
			files: dt.Files{
				"clusters/live/top/a.yaml": applies("self", "clusters/live/top") + applies("apps", "apps"), "apps/a.yaml": dt.ConfigMap("shop/a"),
				"clusters/live/then/a.yaml": applies("old", "old"), "old/a.yaml": dt.ConfigMap("shop/b", "shop/c", "shop/d", "shop/e", "shop/f", "shop/g"),
				"clusters/trial/a.yaml": applies("self", "clusters/trial"),
			},
			want: map[string]string{"clusters/live/then/a.yaml": "undeployed", "old/a.yaml": "undeployed", "apps/a.yaml": "deployed", "clusters/trial/a.yaml": "deployed"},
		},
		"without a bootstrap, all of a cluster's folders count": {
			files: flux.With(dt.Files{"clusters/live/then/a.yaml": applies("old", "old"), "old/a.yaml": dt.ConfigMap("shop/c")}), want: map[string]string{"old/a.yaml": "deployed"},
		},
		"but the only root is, whatever a comment beside it says": {
			files: dt.Files{"apps/kustomization.yaml": "resources: [a.yaml] # top.yaml is applied by hand", "apps/a.yaml": dt.ConfigMap("shop/a"), "apps/top.yaml": applies("top", "apps")},
			want:  map[string]string{"apps/top.yaml": "deployed", "apps/a.yaml": "deployed"},
		},
		"a patch is one in the old spelling too": {
			files: dt.Files{"kustomization.yaml": "patches: [small.yaml]", "small.yaml": whole}, want: map[string]string{"small.yaml": "part"},
		},
		"and so is another cluster": {
			files: bootstrapped.With(dt.Files{"clusters/trial/a.yaml": applies("old", "old")}), want: map[string]string{"clusters/trial/a.yaml": "deployed", "old/a.yaml": "deployed"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := test.files.Load(t, strings.Fields(test.paths)...)
			for file, want := range test.want {
				dt.Equal(t, file+": "+got.Role(file), file+": "+want)
			}
		})
	}
}

func TestAnotherRepositoryWithTheSameLayoutIsNoBootstrap(t *testing.T) {
	repository := func(name, address string) string {
		return dt.Manifest("source.toolkit.fluxcd.io/v1", "GitRepository", "flux-system/"+name, "spec: {url: 'https://git.example/"+address+"'}")
	}
	got := dt.Files{
		"clusters/live/flux/flux-system/kustomization.yaml": "resources: [a.yaml]",
		"clusters/live/flux/flux-system/a.yaml":             repository("flux-system", "fleet") + applies("flux-system", "clusters/live/flux") + applies("apps", "clusters/live/apps"),
		"clusters/live/flux/secrets/a.yaml":                 repository("secrets", "secrets") + strings.Replace(applies("secrets", "clusters/live"), "name: flux-system}", "name: secrets}", 1),
		"clusters/live/apps/a.yaml":                         dt.ConfigMap("shop/a"), "clusters/live/then/a.yaml": dt.ConfigMap("shop/a"),
	}.Load(t)
	dt.Equal(t, got.Problems(), []string{"clusters/live/flux/secrets/a.yaml:3 gap source"})
}

func TestTheReasonNamesWhyAUnitIsNotDeployed(t *testing.T) {
	got := dt.Files{"testdata/kustomization.yaml": "resources: [a.yaml]", "testdata/a.yaml": dt.ConfigMap("a")}.Load(t)
	dt.Equal(t, got.Files[0].Reason, "only testdata has it, and testdata/kustomization.yaml is not deployed: it lies under testdata")
}

func TestWhatAKustomizationForgets(t *testing.T) {
	got := dt.Files{
		"app/kustomization.yaml": "resources:\n- a.yaml\n# - ./off.yaml\n# - idle/\n", "app/a.yaml": dt.ConfigMap("a"), "app/off.yaml": dt.ConfigMap("off"), "app/lost.yaml": dt.ConfigMap("lost"),
		"app/idle/kustomization.yaml": "resources: []", "app/extra/kustomization.yaml": "resources: []", "app/overlay/kustomization.yaml": "resources: [..]",
		"other/kustomization.yaml": "resources: [../app]",
	}.Load(t, "app")
	dt.Equal(t, got.Problems(), []string{"app/extra/kustomization.yaml:1 never-applied", "app/lost.yaml:1 never-applied", "app/overlay/kustomization.yaml:1 kustomize-build"})
}

func TestInstallersAreAlternatives(t *testing.T) {
	for files, want := range map[[2]string]int{{"a b c", "a b c d"}: 2, {"a b", "a b"}: 1, {"a b c", "a b c d e f g"}: 1} {
		got := dt.Files{"one.yaml": dt.ConfigMap(strings.Fields(files[0])...), "two.yaml": dt.ConfigMap(strings.Fields(files[1])...)}.Load(t)
		dt.Equal(t, []any{files, len(got.Sets)}, []any{files, want})
	}
}

func TestAChartsOwnValueSets(t *testing.T) {
	files := dt.Files{
		"shop/Chart.yaml": chart, "shop/templates/a.yaml": dt.ConfigMap(`'{{ required "a name" .Values.name }}'`),
		"shop/ci/a-values.yaml": "name: ci", "shop/values-live.yaml": "name: live", "shop/values-prod.yaml": "-> values-live.yaml", "shop/values-part.yaml": "other: 1",
	}
	got := files.Load(t)
	dt.Equal(t, got.Contents(), []string{"shop (values-live.yaml): ConfigMap default/live", "shop (ci/a-values.yaml): ConfigMap default/ci"})
	dt.Equal(t, got.Problems(), []string{"shop/templates/a.yaml:1 helm-render?"})
	dt.Equal(t, got.Object(t, "ConfigMap default/ci").Delivery.Doubts, []manifest.Doubt{})
	dt.Equal(t, len(got.Object(t, "ConfigMap default/live").Delivery.Doubts), 1)

	chosen := files.Options()
	chosen.ValueFiles = []string{"shop/values-part.yaml"}
	dt.Equal(t, dt.Run(t, chosen).Problems(), []string{"shop/templates/a.yaml:1 helm-render"})
}

func TestAPlaceholderExplainsASyntaxError(t *testing.T) {
	const head = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n"
	got := dt.Files{"a.yaml": head + "  a: b\n  ${MORE}\n  c: d\n", "b.yaml": head + "  a: ${A}\n\tb: c\n"}.Load(t)
	dt.Equal(t, got.Problems(), []string{"a.yaml:6 unreadable-input?", "b.yaml:6 unreadable-input"})
}

// FuzzRoles holds that every candidate file gets a role and a reason, and that one which gives objects is never skipped.
func FuzzRoles(f *testing.F) {
	service := dt.Manifest("v1", "Service", "web", "spec: {ports: [{port: 80}]}")
	fuzzseed.Add(f, 500,
		service, service+"\n---\n"+service, applies("apps", "./apps"), "version: v1alpha1\nmachine: {type: worker}\n", "- op: add\n  path: /spec\n",
		dt.Manifest("v1", "ConfigMap", "a, uid: u, resourceVersion: '1'", "data: {a: '${B}'}"), `{"apiVersion": "v1", "kind": "List", "items": []}`,
	)
	f.Fuzz(func(t *testing.T, data []byte) {
		names := []string{"a.yaml", "patch.yaml", "testdata/a.yaml"}
		files := dt.Files{}
		for _, name := range names {
			files[name] = string(data)
		}
		loaded := files.Load(t)
		for i, file := range loaded.Files {
			if i >= len(names) || file.Name != names[i] || file.Role == "" || file.Reason == "" {
				t.Errorf("got %+v", file)
			}
		}
		if len(loaded.Files) != len(names) || loaded.Files[0].Skipped && len(parse.File("a.yaml", data).Objects) > 0 {
			t.Errorf("got %+v", loaded.Files)
		}
	})
}

func TestAChartOfApplicationsMayBeLeftToItsRoot(t *testing.T) {
	root := func(values string) string {
		return dt.Manifest("argoproj.io/v1alpha1", "Application", "argocd/root", "spec: {project: default, destination: {name: in-cluster}, "+
			"source: {repoURL: 'https://git.example/fleet', path: root, helm: {valueFiles: ["+values+"]}}}")
	}
	got := dt.Files{
		"root/Chart.yaml": chart, "root/templates/a.yaml": root("'values-{{ .Values.env }}.yaml'"), "root/values.yaml": "env: dev",
		"root/values-dev.yaml": "env: dev", "root/values-prod.yaml": "env: prod", "root/root-dev.yaml": root("values-dev.yaml"), "root/root-prod.yaml": root("values-prod.yaml"),
	}.Load(t)
	dt.Equal(t, got.Problems(), nil)
}

func TestWhatGitCryptHasLockedIsAGap(t *testing.T) {
	const locked = "\x00GITCRYPT\x00\xfe\x01"
	got := dt.Files{
		"app/kustomization.yaml": "resources: [a.yaml, secret.yaml]\nsecretGenerator: [{name: login, envs: [login.env]}]",
		"app/a.yaml":             dt.ConfigMap("a"), "app/secret.yaml": locked, "app/login.env": locked, "loose.yaml": locked,
		"web/Chart.yaml": chart, "web/templates/a.yaml": dt.ConfigMap("b"), "web/templates/secret.yaml": locked,
	}.Load(t)
	dt.Equal(t, got.Problems(), []string{"app/login.env:0 gap encrypted", "app/secret.yaml:0 gap encrypted", "web/templates/secret.yaml:0 gap encrypted"})
	dt.Equal(t, got.Role("loose.yaml"), "undeployed, skipped")
	dt.Equal(t, len(got.Object(t, "ConfigMap default/a").Doubts), 1)
	got.Object(t, "ConfigMap default/b")
}
