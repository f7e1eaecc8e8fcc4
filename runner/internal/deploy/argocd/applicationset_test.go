package argocd_test

import (
	"slices"
	"testing"

	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func applicationSet(generator, name, more string) dt.Files {
	secret := func(name, tier string) string {
		return "{apiVersion: v1, kind: Secret, metadata: {name: " + name + ", labels: {argocd.argoproj.io/secret-type: cluster, tier: " + tier +
			"}}, stringData: {name: " + name + ", server: 'https://" + name + ".example'}}\n---\n"
	}
	return dt.Files{
		"apps/Cart_1/a.yaml": dt.ConfigMap("a"), "apps/old/a.yaml": dt.ConfigMap("b"), "apps/.hidden/a.txt": "", "empty/a.txt": "",
		"envs/east/config.json": `{"cluster": {"name": "e", "size": 2}}`, "envs/west/deep/config.json": `[{"cluster": {"name": "w1"}}, {"cluster": {"name": "w2"}}]`,
		"argo/clusters.yaml": secret("north", "live") + secret("south", "trial"),
		"argo/set.yaml": dt.Manifest("argoproj.io/v1alpha1", "ApplicationSet", "argocd/set", "spec: {"+more+"generators: ["+generator+"], template: {metadata: {name: '"+
			name+"'}, spec: {project: default, "+inCluster+", source: {"+ours+", path: empty}}}}"),
	}
}

const (
	inGo      = "goTemplate: true, goTemplateOptions: [missingkey=error], "
	folders   = "{git: {" + ours + ", revision: HEAD, directories: [{path: 'apps/*'}, {path: apps/old, exclude: true}]}}"
	configs   = "{git: {" + ours + ", revision: main, files: [{path: 'envs/*/config.json'}]}}"
	twoColors = "{list: {elements: [{color: red}, {color: blue}]}}"
)

func TestAClusterOfAnotherOverlayIsNotBorrowed(t *testing.T) {
	files := applicationSet("{clusters: {selector: {matchLabels: {tier: live}}}}", "{{name}}", "")
	files = files.With(dt.Files{
		"argo/kustomization.yaml": "resources: [set.yaml]", "argo/clusters.yaml": "", "local/clusters.yaml": files["argo/clusters.yaml"],
		"remote/kustomization.yaml": "resources: [../argo]",
	})
	// Secrets that are applied by hand serve every root.
	dt.Equal(t, len(files.Load(t).Gaps), 0)
	dt.Equal(t, len(files.With(dt.Files{"local/kustomization.yaml": "resources: [../argo, clusters.yaml]"}).Load(t).Gaps), 1)
}

func TestGenerators(t *testing.T) {
	for name, test := range map[string]struct {
		generator, name, more string
		want                  []string
	}{
		"a list":                       {twoColors, "{{ color }}-{{other}}", "", []string{"blue-{{other}}", "red-{{other}}"}},
		"a list in Go":                 {twoColors, "{{ .color | upper | slugify }}", inGo, []string{"blue", "red"}},
		"a selector":                   {"{list: {elements: [{color: red}, {color: blue}]}, selector: {matchLabels: {color: red}}}", "{{color}}", "", []string{"red"}},
		"folders":                      {folders, "{{path[0]}}-{{path.basenameNormalized}}", "", []string{"apps-cart-1"}},
		"folders in Go":                {folders, "{{index .path.segments 0}}-{{.path.basename}}", inGo, []string{"apps-Cart_1"}},
		"files, where * crosses":       {configs, "{{cluster.name}}-{{path.basename}}", "", []string{"e-east", "w1-deep", "w2-deep"}},
		"files in Go":                  {configs, "{{.cluster.name}}-{{.path.filename}}", inGo, []string{"e-config.json", "w1-config.json", "w2-config.json"}},
		"clusters":                     {"{clusters: {values: {at: 'at-{{name}}'}}}", "{{values.at}}", "", []string{"at-in-cluster", "at-north", "at-south"}},
		"clusters by label":            {"{clusters: {selector: {matchLabels: {tier: live}}}}", "{{.name}}-{{.metadata.labels.tier}}", inGo, []string{"north-live"}},
		"a matrix":                     {"{matrix: {generators: [" + twoColors + ", " + folders + "]}}", "{{color}}-{{path.basenameNormalized}}", "", []string{"blue-cart-1", "red-cart-1"}},
		"the second fed by the first":  {"{matrix: {generators: [{list: {elements: [{of: [{x: a}, {x: b}]}]}}, {list: {elementsYaml: '{{ toJson .of }}'}}]}}", "{{.x}}", inGo, []string{"a", "b"}},
		"a merge":                      {"{merge: {mergeKeys: [id], generators: [{list: {elements: [{id: a, v: one}, {id: b, v: one}]}}, {list: {elements: [{id: b, v: two}, {id: c, v: two}]}}]}}", "{{id}}-{{v}}", "", []string{"a-one", "b-two"}},
		"the generator's own template": {"{list: {elements: [{color: red}], template: {metadata: {name: 'own-{{color}}'}, spec: {project: ''}}}}", "{{color}}", "", []string{"own-red"}},
		"a patch":                      {twoColors, "{{.color}}", inGo + `templatePatch: '{{ if eq .color "red" }}metadata: {name: patched}{{ end }}', `, []string{"blue", "patched"}},
	} {
		t.Run(name, func(t *testing.T) {
			got := applicationSet(test.generator, test.name, test.more).Load(t)
			var names []string
			for _, object := range manifest.ObjectsOf(got.Sets) {
				if object.Kind == "Application" {
					names = append(names, object.Name)
					dt.Equal(t, []string{object.Namespace, object.Text("spec", "project")}, []string{"argocd", "default"})
				}
			}
			slices.Sort(names)
			dt.Equal(t, names, test.want)
			dt.Equal(t, got.Problems(), nil)
		})
	}
}

func TestGeneratorsThatMakeNothing(t *testing.T) {
	for name, test := range map[string]struct{ generator, name, more, want string }{
		"a missing key":          {twoColors, "{{.colour}}", inGo, "application-set"},
		"one name twice":         {twoColors, "same", "", "application-set"},
		"a number in a list":     {"{list: {elements: [{size: 2}]}}", "a", "", "application-set"},
		"a matrix of three":      {"{matrix: {generators: [" + twoColors + ", " + folders + ", " + configs + "]}}", "a", "", "application-set"},
		"a key from both":        {"{matrix: {generators: [" + twoColors + ", " + twoColors + "]}}", "a", "", "application-set"},
		"no end":                 {twoColors, `{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}`, inGo, "application-set"},
		"the shell's variables":  {twoColors, `{{ env "HOME" }}`, inGo, "application-set"},
		"a pattern without hits": {"{git: {" + ours + ", directories: [{path: 'apps/x*'}]}}", "a", "", "missing-path"},
		"pull requests":          {"{pullRequest: {github: {owner: a}}}", "a", "", "gap generator"},
		"another repository":     {"{git: {repoURL: 'https://git.example/else', directories: [{path: 'sites/*'}]}}", "a", "", "gap source"},
	} {
		t.Run(name, func(t *testing.T) {
			dt.Equal(t, applicationSet(test.generator, test.name, test.more).Load(t).Problems(), []string{"argo/set.yaml:1 " + test.want})
		})
	}
}

func TestWhatAnUnseenApplicationMayApplyIsNotCalledUndeployed(t *testing.T) {
	got := dt.Files{
		"site/a.yaml": dt.ConfigMap("a", "b", "c"), "previews/one/a.yaml": dt.ConfigMap("d"), "left/a.yaml": dt.ConfigMap("e"),
		"argo/a.yaml": app("site", "path: site") + dt.Manifest("argoproj.io/v1alpha1", "ApplicationSet", "argocd/set",
			"spec: {generators: [{pullRequest: {}}], template: {spec: {source: {"+ours+", path: 'previews/{{branch}}'}}}}"),
	}.Load(t)
	dt.Equal(t, []string{got.Role("previews/one/a.yaml"), got.Role("left/a.yaml")}, []string{"deployed", "undeployed"})
}
