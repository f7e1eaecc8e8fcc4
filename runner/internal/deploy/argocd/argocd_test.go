package argocd_test

import (
	"path"
	"slices"
	"testing"

	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func TestMain(m *testing.M) { dt.Main(m) }

const (
	ours      = "repoURL: 'https://git.example/ops/fleet.git'"
	inCluster = "destination: {name: in-cluster, namespace: shop}"
)

func application(name, spec string) string {
	return dt.Manifest("argoproj.io/v1alpha1", "Application", "argocd/"+name, "spec: {project: default, "+spec+"}")
}

func app(name, source string) string {
	return application(name, inCluster+", source: {"+ours+", "+source+"}")
}

// chart makes a ConfigMap that is named after its release, and holds its values.
var chart = dt.Files{
	"web/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n", "web/values.yaml": "{a: chart, b: chart, c: chart, d: chart}",
	"web/templates/all.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\ndata:\n{{ toYaml .Values | indent 2 }}\n",
}

// applied lists the objects that Applications apply.
func applied(got dt.Loaded) (names []string) {
	for _, object := range manifest.ObjectsOf(got.Sets) {
		if owner := object.Delivery.Owner; owner != nil && owner.Kind == "Application" {
			names = append(names, object.String())
		}
	}
	slices.Sort(names)
	return names
}

func TestDirectorySources(t *testing.T) {
	files := dt.Files{
		"site/a.yaml": dt.ConfigMap("a"), "site/b.json": `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "b"}}`, "site/notes.yaml": "a: b",
		"site/deep/c.yaml": dt.ConfigMap("other/c"), "site/d.yaml": "# +argocd:skip-file-rendering\n" + dt.ConfigMap("d"),
		"site/e.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: e, annotations: {argocd.argoproj.io/hook: Skip}}}",
	}
	for source, want := range map[string][]string{
		"path: site":                             {"ConfigMap shop/a", "ConfigMap shop/b"},
		"path: site, directory: {recurse: true}": {"ConfigMap other/c", "ConfigMap shop/a", "ConfigMap shop/b"},
		"path: site, directory: {recurse: true, include: '*.yaml'}":               {"ConfigMap other/c", "ConfigMap shop/a"},
		"path: site, directory: {recurse: true, exclude: '{a.yaml,deep/*.yaml}'}": {"ConfigMap shop/b"},
	} {
		t.Run(source, func(t *testing.T) {
			dt.Equal(t, applied(files.With(dt.Files{"argo/a.yaml": app("site", source)}).Load(t)), want)
		})
	}
}

func TestTheOrderOfHelmValues(t *testing.T) {
	got := chart.With(dt.Files{
		"envs/live.yaml": "{b: file, c: file, d: file}", "web/.argocd-source-web.yaml": "helm: {releaseName: named}",
		"argo/a.yaml": application("web", inCluster+", sources: [{"+ours+", ref: env}, {"+ours+", path: web, helm: {valueFiles: [$env/envs/l*.yaml], "+
			"values: 'a: replaced', valuesObject: {c: inline, d: inline}, parameters: [{name: d, value: '$ARGOCD_APP_NAME,1'}]}}]"),
	}).Load(t)
	dt.Equal(t, got.Object(t, "ConfigMap shop/named").Value["data"], any(map[string]any{"a": "chart", "b": "file", "c": "inline", "d": "web,1"}))
	dt.Equal(t, []string{got.Role("envs/live.yaml"), got.Role("web/.argocd-source-web.yaml")}, []string{"part", "part"})
}

func TestAValueIsTracedToWhatSetsIt(t *testing.T) {
	const inline = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: web}\nspec:\n  " + inCluster +
		"\n  source:\n    " + ours + "\n    path: web\n    helm:\n      valueFiles: [live.yaml]\n      values: |\n        # inline\n        c: three\n"
	object := chart.With(dt.Files{"web/live.yaml": "\nb: two", "argo/a.yaml": inline}).Load(t).Object(t, "ConfigMap shop/web")
	setAt := func(key string) string {
		if at := object.Origin.Locate(manifest.Path{"data", key}).SetAt; at != nil {
			return at.String()
		}
		return ""
	}
	dt.Equal(t, []string{setAt("a"), setAt("b"), setAt("c")}, []string{"", "web/live.yaml:2:1", "argo/a.yaml:13"})
}

func TestKustomizeEdits(t *testing.T) {
	got := dt.Files{
		"site/kustomization.yaml": "{resources: [a.yaml], namePrefix: own-, images: [{name: web, newName: mirror/web, newTag: '1'}]}",
		"site/a.yaml":             dt.Manifest("apps/v1", "Deployment", "a", "spec: {template: {spec: {containers: [{name: a, image: web}]}}}"),
		"argo/a.yaml":             app("site", "path: site, kustomize: {namePrefix: live-, images: ['web=*:2'], replicas: [{name: a, count: 3}], commonLabels: {app: $ARGOCD_APP_NAME}}"),
	}.Load(t).Object(t, "Deployment shop/live-a")
	dt.Equal(t, []any{got.Text("spec", "template", "spec", "containers", 0, "image"), manifest.Path{"spec", "replicas"}.Lookup(got.Value), got.Text("spec", "selector", "matchLabels", "app")},
		[]any{"mirror/web:2", int64(3), "site"})
}

func TestWhatIsWrongOrNotSeen(t *testing.T) {
	const remote = "[remote \"origin\"]\n\turl = git@git.example:ops/fleet\n"
	const other = "repoURL: 'https://git.example/else/thing'"
	good, site := app("good", "path: site"), dt.Files{"site/a.yaml": dt.ConfigMap("a"), "base/kustomization.yaml": "kind: Kustomization\napiVersion: kustomize.config.k8s.io/v1beta1\nresources: []"}.With(chart)
	for name, test := range map[string]struct {
		apps, gitConfig string
		want            []string
	}{
		"a missing path beside one that is here":     {app("a", "path: sites") + good, "", []string{"argo/a.yaml:1 missing-path"}},
		"a missing path of a remote":                 {app("a", "path: sites"), remote, []string{"argo/a.yaml:1 missing-path"}},
		"a missing path, and nothing else to go by":  {app("a", "path: sites"), "", []string{"argo/a.yaml:1 gap source"}},
		"a missing path on another branch":           {app("a", "path: sites, targetRevision: rendered") + good, remote, []string{"argo/a.yaml:1 gap source"}},
		"a branch is this checkout":                  {app("a", "path: site, targetRevision: next"), remote, nil},
		"a tag is not":                               {app("a", "path: site, targetRevision: v1.2.0"), remote, []string{"argo/a.yaml:1 gap source"}},
		"another repository's path of the same name": {application("a", inCluster+", source: {"+other+", path: site}") + good, remote, []string{"argo/a.yaml:1 gap source"}},
		"a fork":                                      {app("a", "path: site"), "[remote \"origin\"]\n\turl = https://git.example/me/copy\n", nil},
		"a chart of a repository":                     {application("a", inCluster+", source: {"+other+", chart: db}"), "", []string{"argo/a.yaml:1 gap chart"}},
		"a missing values file":                       {app("a", "path: web, helm: {valueFiles: [gone.yaml]}"), "", []string{"argo/a.yaml:1 missing-path"}},
		"one that may be missing":                     {app("a", "path: web, helm: {valueFiles: [gone.yaml], ignoreMissingValueFiles: true}"), "", nil},
		"one at an address":                           {app("a", "path: web, helm: {valueFiles: ['https://files.example/v.yaml']}"), "", []string{"argo/a.yaml:1 gap values"}},
		"a ref that no source has":                    {app("a", "path: web, helm: {valueFiles: [$env/v.yaml]}"), "", []string{"argo/a.yaml:1 missing-path"}},
		"two tools":                                   {app("a", "path: web, helm: {releaseName: a}, directory: {recurse: true}"), "", []string{"argo/a.yaml:1 argo-source"}},
		"an empty block is no tool":                   {app("a", "path: web, helm: {releaseName: a}, directory: {recurse: false}"), "", nil},
		"a kustomization that is read as a directory": {app("a", "path: base, directory: {recurse: true}"), "", []string{"argo/a.yaml:1 argo-source"}},
		"a plugin":                                    {app("a", "path: site, plugin: {name: fill}"), "", []string{"argo/a.yaml:1 gap generator"}},
	} {
		t.Run(name, func(t *testing.T) {
			files := site.With(dt.Files{"argo/a.yaml": test.apps})
			if test.gitConfig != "" {
				files[".git/config"] = test.gitConfig
			}
			dt.Equal(t, files.Load(t).Problems(), test.want)
		})
	}
}

func TestAPluginMayMendItsKustomization(t *testing.T) {
	files := dt.Files{"site/kustomization.yaml": "resources: [made.yaml]"}
	dt.Equal(t, files.With(dt.Files{"argo/a.yaml": app("a", "path: site")}).Load(t).Problems(), []string{"site/kustomization.yaml:1 kustomize-build"})
	dt.Equal(t, files.With(dt.Files{"argo/a.yaml": app("a", "path: site, plugin: {name: make}")}).Load(t).Problems(),
		[]string{"argo/a.yaml:1 gap generator", "site/kustomization.yaml:1 kustomize-build?"})
}

func TestAPluginMayDiscoverASource(t *testing.T) {
	plugin := func(discover string) string { return "spec: {generate: {command: [fill]}, discover: " + discover + "}" }
	for name, test := range map[string]struct {
		definition, source string
		isFilled           bool
	}{
		"by a file":                {plugin("{fileName: './kustomization.*'}"), "", true},
		"by a file at any depth":   {plugin("{find: {glob: '**/a.yaml'}}"), "", true},
		"by a command":             {plugin("{find: {command: [sh]}}"), "", true},
		"defined in a text":        {"data:\n  plugin.yaml: |\n    " + plugin("{find: {command: [sh]}}"), "", true},
		"in the text of a text":    {"values: |\n  data:\n    plugin.yaml: |\n      " + plugin("{find: {command: [sh]}}"), "", true},
		"by a file outside":        {plugin("{fileName: '../../*'}"), "", false},
		"by a file that it lacks":  {plugin("{fileName: helmfile.yaml}"), "", false},
		"with no way to discover":  {plugin("{}"), "", false},
		"defined in a comment":     {"# " + plugin("{find: {command: [sh]}}"), "", false},
		"a source that has a tool": {plugin("{find: {command: [sh]}}"), ", kustomize: {commonLabels: {a: b}}", false},
	} {
		t.Run(name, func(t *testing.T) {
			got := dt.Files{
				"argo/a.yaml": app("a", "path: site"+test.source), "install/plugin.yaml": test.definition,
				"site/kustomization.yaml": "resources: [a.yaml]", "site/a.yaml": dt.Manifest("v1", "ConfigMap", "a", "data: {zone: '${ZONE}'}"),
			}.Load(t)
			dt.Equal(t, len(got.Object(t, "ConfigMap shop/a").Unknown) > 0, test.isFilled)
		})
	}
}

func TestAnUnseenApplicationMayGiveAChartWhatItsDefaultsLack(t *testing.T) {
	set := func(helm string) string {
		return dt.Manifest("argoproj.io/v1alpha1", "ApplicationSet", "argocd/set", "spec: {generators: [{pullRequest: {}}], template: {metadata: {name: 'pr-{{number}}'}, "+
			"spec: {project: default, "+inCluster+", source: {"+ours+", path: web, helm: "+helm+"}}}}")
	}
	for name, test := range map[string]struct{ deployer, want string }{
		"a generator's values":   {set("{values: 'number: {{number}}'}"), "helm-render?"},
		"the values at a tag":    {app("a", "path: web, targetRevision: v1.0.0, helm: {valueFiles: [live.yaml]}"), "helm-render?"},
		"no values to make good": {set("{releaseName: web}"), "helm-render"},
	} {
		t.Run(name, func(t *testing.T) {
			got := chart.With(dt.Files{"argo/a.yaml": test.deployer, "web/templates/all.yaml": `{{ required "a number" .Values.number }}`}).Load(t)
			dt.Equal(t, got.Problems()[1:], []string{"web/templates/all.yaml:1 " + test.want})
		})
	}
}

func TestSets(t *testing.T) {
	to := func(name, path, destination string) string {
		return application(name, "destination: {namespace: shop, "+destination+"}, source: {"+ours+", path: "+path+"}")
	}
	sites := dt.Files{"a/a.yaml": dt.ConfigMap("a"), "b/b.yaml": dt.ConfigMap("b")}
	const secret = "{apiVersion: v1, kind: Secret, metadata: {name: s, labels: {argocd.argoproj.io/secret-type: cluster}}, stringData: {name: edge, server: 'https://edge.example'}}\n---\n"
	for name, test := range map[string]struct {
		files dt.Files
		want  []string
	}{
		"one for each cluster": {
			dt.Files{"argo/x.yaml": to("a", "a", "name: in-cluster") + to("b", "b", "name: edge")},
			[]string{"argo: Application argocd/a, Application argocd/b, ConfigMap shop/a", "argo (edge): ConfigMap shop/b"},
		},
		"a Secret ties a name to a server": {
			dt.Files{"argo/x.yaml": secret + to("a", "a", "server: 'https://edge.example'") + to("b", "b", "name: edge")},
			[]string{"argo: Application argocd/a, Application argocd/b, Secret default/s", "argo (edge): ConfigMap shop/a, ConfigMap shop/b"},
		},
		"Applications in folders of their own": {
			dt.Files{"argo/a/x.yaml": to("a", "a", "name: in-cluster"), "argo/b/x.yaml": to("b", "b", "name: in-cluster")},
			[]string{"argo: Application argocd/a, Application argocd/b, ConfigMap shop/a, ConfigMap shop/b"},
		},
		"unless those are environments": {
			dt.Files{"argo/dev/x.yaml": to("a", "a", "name: in-cluster"), "argo/prod/x.yaml": to("b", "b", "name: in-cluster")},
			[]string{"argo/dev: Application argocd/a, ConfigMap shop/a", "argo/prod: Application argocd/b, ConfigMap shop/b"},
		},
		"or files of environments that define one root": {
			dt.Files{"argo/dev.yaml": to("root", "a", "name: in-cluster"), "argo/prod.yaml": to("root", "b", "name: in-cluster"), "argo/c.yaml": dt.ConfigMap("c")},
			[]string{"argo/dev.yaml: Application argocd/root, ConfigMap default/c, ConfigMap shop/a", "argo/prod.yaml: Application argocd/root, ConfigMap default/c, ConfigMap shop/b"},
		},
		"or files that are named after it": {
			dt.Files{"argo/root-east.yaml": to("root", "a", "name: in-cluster"), "argo/root-west.yaml": to("root", "b", "name: in-cluster")},
			[]string{"argo/root-east.yaml: Application argocd/root, ConfigMap shop/a", "argo/root-west.yaml: Application argocd/root, ConfigMap shop/b"},
		},
		"or more than two files": {
			dt.Files{"argo/x.yaml": to("root", "a", "name: in-cluster"), "argo/y.yaml": to("root", "b", "name: in-cluster"), "argo/z.yaml": to("root", "a", "name: in-cluster")},
			[]string{"argo/x.yaml: Application argocd/root, ConfigMap shop/a", "argo/y.yaml: Application argocd/root, ConfigMap shop/b", "argo/z.yaml: Application argocd/root, ConfigMap shop/a"},
		},
		"but not a copy that was never renamed": {
			dt.Files{"argo/cart.yaml": to("cart", "a", "name: in-cluster"), "argo/cart-canary.yaml": to("cart", "b", "name: in-cluster")},
			[]string{"argo: Application argocd/cart, Application argocd/cart, ConfigMap shop/a, ConfigMap shop/b"},
		},
		"an app of apps that applies itself": {
			dt.Files{"argo/x.yaml": to("root", "argo", "name: in-cluster") + to("more", "more", "name: in-cluster"), "more/x.yaml": to("a", "a", "name: in-cluster") + to("b", "b", "name: in-cluster")},
			[]string{"argo: Application argocd/a, Application argocd/b, Application argocd/more, Application argocd/root, ConfigMap shop/a, ConfigMap shop/b"},
		},
		"each values file of a chart of Applications": {
			dt.Files{
				"apps/Chart.yaml": "apiVersion: v2\nname: apps\nversion: 1.0.0\n", "apps/values-dev.yaml": "site: a", "apps/values-prod.yaml": "site: b",
				"apps/templates/x.yaml": "{{ with .Values.site }}\n" + to("site", "'{{ . }}'", "name: in-cluster") + "{{ end }}",
			},
			[]string{"apps (values-dev.yaml): Application argocd/site, ConfigMap shop/a", "apps (values-prod.yaml): Application argocd/site, ConfigMap shop/b"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dt.Equal(t, sites.With(test.files).Load(t).Contents(), test.want)
		})
	}
}

func TestAFileThatCannotBeReadIsReported(t *testing.T) {
	for file, source := range map[string]string{
		"web/live.yaml":           "path: web, helm: {valueFiles: [live.yaml]}",
		"web/optional.yaml":       "path: web, helm: {valueFiles: [optional.yaml], ignoreMissingValueFiles: true}",
		"web/note.txt":            "path: web, helm: {fileParameters: [{name: a, path: note.txt}]}",
		"web/.argocd-source.yaml": "path: web",
	} {
		t.Run(file, func(t *testing.T) {
			got := chart.With(dt.Files{"argo/a.yaml": app("web", source), file: "-> ../.git/config", ".git/config": "", "web/.helmignore": path.Base(file)}).Load(t)
			dt.Equal(t, got.Problems(), []string{file + ":0 unreadable-input"})
		})
	}
}

func TestValuesThatATemplateGivesToEveryApplicationAreReportedOnce(t *testing.T) {
	const set = "spec: {generators: [{list: {elements: [{at: web}, {at: job}, {at: task}]}}], template: {metadata: {name: '{{at}}'}, spec: {project: default, " +
		inCluster + ", source: {" + ours + ", path: '{{at}}', helm: {valuesObject: {zone: north, nowhere: 1}}}}}}"
	files := dt.Files{"argo/set.yaml": dt.Manifest("argoproj.io/v1alpha1", "ApplicationSet", "argocd/all", set)}
	for name, data := range map[string]string{"web": "{{ .Values.zone }}", "job": "b", "task": "c"} {
		files[name+"/Chart.yaml"] = "apiVersion: v2\nname: " + name + "\nversion: 1.0.0\n"
		files[name+"/templates/a.yaml"] = dt.Manifest("v1", "ConfigMap", name, "data: {a: '"+data+"'}")
	}
	dt.Equal(t, files.Load(t).Problems(), []string{"argo/set.yaml:1 unused-value"})
}

func TestAnUnseenChartOfAnotherSetMayMakeAProject(t *testing.T) {
	for values, want := range map[string]int{"{projects: [team]}": 1, "{projects: [other]}": 0} {
		got := dt.Files{
			"argo/a.yaml": dt.Manifest("argoproj.io/v1alpha1", "AppProject", "argocd/global", "") +
				dt.Manifest("argoproj.io/v1alpha1", "Application", "argocd/a", "spec: {project: team, "+inCluster+", source: {"+ours+", path: site}}"),
			"site/a.yaml":             dt.ConfigMap("a"),
			"boot/kustomization.yaml": "resources: [a.yaml]\nhelmCharts: [{name: apps, repo: 'https://charts.example', valuesInline: " + values + "}]",
			"boot/a.yaml":             dt.ConfigMap("b", "c", "d", "e"),
		}.Load(t)
		dt.Equal(t, len(got.Sets[slices.IndexFunc(got.Sets, func(set *manifest.Set) bool { return set.Name == "argo" })].Suppliers), want)
	}
}

func TestTheApplicationsOfAValuesFileAreLikeAnyOther(t *testing.T) {
	got := dt.Files{
		"site/a.yaml": dt.ConfigMap("a"), "apps/Chart.yaml": "apiVersion: v2\nname: apps\nversion: 1.0.0\n", "apps/values-prod.yaml": "sites: [site, gone]",
		"apps/templates/x.yaml": "{{ range .Values.sites }}\n" + app("'{{ . }}'", "path: '{{ . }}'") + "{{ end }}",
	}.Load(t)
	dt.Equal(t, len(got.Findings), 1)
	dt.Equal(t, got.Findings[0].Rule, "missing-path")
	dt.Equal(t, slices.Concat(got.Findings[0].Doubts, got.Findings[0].Object.Delivery.Doubts), nil)
}
