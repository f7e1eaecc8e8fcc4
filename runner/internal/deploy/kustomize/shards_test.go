package kustomize_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/directory"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// tangle writes kustomizations whose objects refer to each other at random.
type tangle struct {
	*rand.Rand
	files   dt.Files
	folders []string
}

func (g *tangle) oneIn(chances int, text string) string {
	if g.IntN(chances) > 0 {
		return ""
	}
	return text
}

func (g *tangle) name() string      { return fmt.Sprint(g.oneIn(8, "p-"), "n", g.IntN(100)) }
func (g *tangle) namespace() string { return []string{"default", "east", "west"}[g.IntN(3)] }

func (g *tangle) object() string {
	name := g.oneIn(2, g.namespace()+"/") + g.name()
	switch g.IntN(6) {
	case 0:
		return dt.Manifest("v1", "Pod", name, fmt.Sprintf("spec: {serviceAccountName: %s, volumes: [{configMap: {name: %s}}]}", g.name(), g.name()))
	case 1:
		subjects := fmt.Sprintf("subjects: [{kind: ServiceAccount, name: %s, namespace: %s}]", g.name(), g.namespace())
		return dt.Manifest("rbac.authorization.k8s.io/v1", g.oneIn(3, "Cluster")+"RoleBinding", name, subjects)
	case 2, 3:
		return dt.Manifest("v1", "ServiceAccount", name, "")
	default:
		return dt.ConfigMap(name)
	}
}

func (g *tangle) folder(depth int, kind string) string {
	var resources []string
	for range 1 + depth*2 {
		switch {
		case len(g.folders) > 0 && g.IntN(25) == 0:
			resources = append(resources, g.folders[g.IntN(len(g.folders))])
		case depth > 0 && g.IntN(3) > 0:
			resources = append(resources, g.folder(depth-1, "Kustomization"))
		default:
			var text strings.Builder
			for range 1 + g.IntN(1+3*depth) {
				text.WriteString(g.object())
			}
			file := fmt.Sprintf("files/%d.yaml", len(g.files))
			g.files[file], resources = text.String(), append(resources, "../"+file)
		}
	}
	spec := "kind: " + kind + "\nresources: [" + strings.Join(resources, ", ") + "]\n" + g.oneIn(2, "namePrefix: p-\n") + g.oneIn(4, "nameSuffix: -s\n") +
		g.oneIn(5, "namespace: "+g.namespace()+"\n") + g.oneIn(3, "configMapGenerator: [{name: "+g.name()+", literals: [a=b]}]\n") +
		g.oneIn(3, "patches: [{target: {kind: Pod}, patch: '- {op: add, path: /spec/volumes/-, value: {configMap: {name: "+g.name()+"}}}'},\n"+
			"  {target: {kind: RoleBinding}, patch: '- {op: add, path: /subjects/-, value: {kind: ServiceAccount, name: "+g.name()+", namespace: west}}'}]\n")
	if depth > 0 && g.IntN(3) == 0 {
		spec += "components: [" + g.folder(0, "Component") + "]\n"
	}
	folder := fmt.Sprint("k", len(g.files))
	if g.files[folder+"/kustomization.yaml"] = spec; kind != "Component" {
		g.folders = append(g.folders, "../"+folder)
	}
	return "../" + folder
}

// built returns each object with where it was written, or only "fails".
func built(t *testing.T, files dt.Files, folder string, additions types.Kustomization, shardSize int) (lines []string, shards int) {
	options := files.Options()
	reader := kustomize.NewReader(&directory.Reader{Tree: options.Tree}, &helm.Loader{Workspace: &deploy.Workspace{Tree: options.Tree, Sandbox: options.Sandbox}})
	reader.SetShardSize(shardSize)
	k := reader.Amend(t.Context(), "/repo/"+folder, additions, "deployer", manifest.Stamped{From: nowhere{}})
	output := k.Render(t.Context())
	if len(output.Findings) > 0 {
		return []string{"fails"}, k.CountShards()
	}
	for _, object := range output.Objects() {
		lines = append(lines, fmt.Sprint(object.Value, object.Origin.Locate(nil)))
	}
	slices.Sort(lines)
	return lines, k.CountShards()
}

type nowhere struct{}

func (nowhere) Locate(manifest.Path) manifest.Location { return manifest.Location{} }

func TestShardsGiveWhatAWholeBuildDoes(t *testing.T) {
	const seeds = 20
	outcomes := map[bool]int{}
	for seed := range uint64(seeds) {
		g := &tangle{Rand: rand.New(rand.NewPCG(seed, 0)), files: dt.Files{}}
		top, additions := strings.TrimPrefix(g.folder(2, "Kustomization"), "../"), types.Kustomization{NamePrefix: g.oneIn(3, "live-")}
		got, shards := built(t, g.files, top, additions, 4)
		if shards < 2 {
			continue
		}
		want, _ := built(t, g.files, top, additions, 1000)
		if dt.Equal(t, got, want); t.Failed() {
			t.Fatalf("seed %d, from %s: %q", seed, top, g.files)
		}
		outcomes[want[0] == "fails"]++
	}
	if outcomes[false] < seeds/4 || outcomes[true] == 0 {
		t.Errorf("%d builds in shards succeed and %d fail, which is too few", outcomes[false], outcomes[true])
	}
}

func TestWhatIsBuiltInShards(t *testing.T) {
	const deployment = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2}}"
	for spec, want := range map[string]struct{ inShards, fails bool }{
		"namespace: shop":                                                   {inShards: true},
		"replicas: [{name: web, count: 3}]":                                 {inShards: true},
		"patches: [{patch: '" + deployment + "'}]":                          {inShards: true},
		"configMapGenerator: [{name: c, behavior: merge, literals: [a=b]}]": {inShards: true},
		"replicas: [{name: absent, count: 3}]":                              {inShards: true, fails: true},
		"bases: [again]":                                                    {inShards: true, fails: true},
		"bases: [spaces]\nnamespace: shop":                                  {inShards: true, fails: true},
		"bases: [.]":                                                        {fails: true},
		"patches: [{target: {name: a}, patch: '- {op: replace, path: /metadata/name, value: l}'}]":                           {fails: true},
		"replacements: [{source: {name: a}, targets: [{select: {name: l}, fieldPaths: [data.a], options: {create: true}}]}]": {},
	} {
		t.Run(spec, func(t *testing.T) {
			files := dt.Files{
				"app/kustomization.yaml":       "resources: [all.yaml]\n" + spec,
				"app/all.yaml":                 dt.ConfigMap(strings.Split("abcdefghijkl", "")...) + deployment + "\n---\n" + dt.Manifest("v1", "Namespace", "one", ""),
				"app/again/kustomization.yaml": "resources: [a.yaml]", "app/again/a.yaml": dt.ConfigMap("a"),
				"app/spaces/kustomization.yaml": "resources: [a.yaml]", "app/spaces/a.yaml": dt.Manifest("v1", "Namespace", "two", ""),
			}
			got, shards := built(t, files, "app", types.Kustomization{}, 2)
			whole, _ := built(t, files, "app", types.Kustomization{}, 1000)
			dt.Equal(t, got, whole)
			dt.Equal(t, []bool{shards > 1, got[0] == "fails"}, []bool{want.inShards, want.fails})
		})
	}
}
