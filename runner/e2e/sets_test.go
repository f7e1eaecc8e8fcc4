package e2e_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// podOf and serviceOf each give five lines. The Service selects the Pod of the same name, on its fourth.
func podOf(name string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: Pod\nmetadata: {name: %[1]s, labels: {app: %[1]s}}\nspec: {containers: [{name: app, image: 'app:1'}]}\n---\n", name)
}

func serviceOf(name string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: Service\nmetadata: {name: %[1]s}\nspec: {selector: {app: %[1]s}, ports: [{port: 80}]}\n---\n", name)
}

// loading is a tree, and what checking it gives. Sets are not compared when there are none.
type loading struct {
	files        files
	args         []string
	errors, sets []string

	// says and hides are parts of the verbose text report.
	says, hides []string
}

var setLine = regexp.MustCompile(`(?m)^set (.*?: \d+) object`)

func testLoading(t *testing.T, tests map[string]loading) {
	t.Helper()
	t.Parallel()
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := tree(t, test.files)
			equal(t, check(t, dir, test.args...).places(isError), test.errors)
			text := run(t, dir, append([]string{"test", "--verbose"}, test.args...)...)
			equal(t, text.stderr, "")
			contains(t, text.stdout, test.says...)
			for _, hidden := range test.hides {
				if strings.Contains(text.stdout, hidden) {
					t.Errorf("%q is in:\n%s", hidden, text.stdout)
				}
			}
			if test.sets != nil {
				var sets []string
				for _, match := range setLine.FindAllStringSubmatch(text.stdout, -1) {
					sets = append(sets, match[1])
				}
				equal(t, sets, test.sets)
			}
		})
	}
}

func TestLooseSets(t *testing.T) {
	const namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n"
	web := podOf("web") + serviceOf("web")
	testLoading(t, map[string]loading{
		"environments share what collides with neither": {
			files: files{"dev/a.yaml": podOf("web"), "prod/a.yaml": podOf("web"), "common/a.yaml": serviceOf("web")},
			sets:  []string{"dev: 2", "prod: 2"},
			says:  []string{"kept apart from prod, which also defines Pod default/web"},
		},
		"an environment keeps its subfolders": {
			files: files{
				"east/app/a.yaml": web + serviceOf("debug"), "east/tools/a.yaml": podOf("debug"),
				"west/app/a.yaml": web + serviceOf("debug"),
			},
			sets:   []string{"east: 4", "west: 3"},
			errors: []string{"west/app/a.yaml:14 dangling-service"},
		},
		"environments inside applications are matched by name": {
			files: files{
				"cart/dev/a.yaml": podOf("cart") + serviceOf("web"), "cart/prod/a.yaml": podOf("cart") + serviceOf("web"),
				"web/dev/a.yaml": podOf("web") + podOf("db"), "web/prod/a.yaml": podOf("db"),
			},
			sets:   []string{"**/dev: 4", "**/prod: 3"},
			errors: []string{"cart/prod/a.yaml:9 dangling-service"},
		},
		"regions hold environments": {
			files: files{
				"eu/dev/a.yaml": podOf("web"), "eu/prod/a.yaml": podOf("web"), "eu/common/a.yaml": serviceOf("web"),
				"us/dev/a.yaml": podOf("web"), "us/prod/a.yaml": podOf("web"), "us/common/a.yaml": serviceOf("web"),
			},
			sets: []string{"eu/dev: 2", "eu/prod: 2", "us/dev: 2", "us/prod: 2"},
		},
		"a small example sees the folder that it varies": {
			files: files{
				"app/a.yaml": web + podOf("a") + podOf("b") + podOf("c"), "example/a.yaml": podOf("a"), "extras/a.yaml": serviceOf("b"),
			},
			sets: []string{"app: 6", "example: 2"},
		},
		"a repeated Namespace splits nothing": {
			files: files{"back/a.yaml": podOf("web") + namespace, "front/a.yaml": podOf("ui") + serviceOf("web") + namespace},
			sets:  []string{".: 4", ". (definition 2): 1"},
		},
		"one folder cannot define an object twice": {
			files:  files{"a.yaml": podOf("web"), "b.yaml": podOf("web")},
			errors: []string{"b.yaml:3 duplicate-object"},
		},
		"a broken file makes absence a doubt": {
			files:  files{"a.yaml": podOf("db") + serviceOf("web"), "b.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: [web}\n"},
			errors: []string{"b.yaml:3 unreadable-input"},
		},
		"the config names sets": {
			files: files{
				".crosscheck.yaml": "sets:\n- {name: front, paths: [ui, 'svc/*.yaml'], namespace: shop}\n",
				"ui/a.yaml":        podOf("ui"), "svc/a.yaml": serviceOf("web"), "other/a.yaml": podOf("web"),
			},
			sets:   []string{"front: 2", "other: 1"},
			errors: []string{"svc/a.yaml:4 dangling-service"},
			says:   []string{"Service shop/web"},
		},
		"the rest of a named set is only looked up": {
			files: files{
				".crosscheck.yaml": "sets:\n- {name: all, paths: [pods, svc]}\n",
				"pods/a.yaml":      podOf("web") + serviceOf("gone"), "svc/a.yaml": podOf("ui") + serviceOf("web"),
			},
			args: []string{"svc"},
			sets: []string{"all: 2"},
		},
	})
}

func TestWhatIsWalked(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{
		".git/a.yaml": podOf("git"), "node_modules/a.yaml": podOf("module"), ".crosscheck/a.yaml": podOf("store"),
		".gitignore": "out/*\n*.local.yaml\n", "out/a.yaml": podOf("out"),
		"k8s/.gitignore": "!kept.local.yaml\n", "k8s/a.local.yaml": podOf("local"), "k8s/kept.local.yaml": podOf("kept"),
		"k8s/a.YML": podOf("web"), "k8s/notes.txt": podOf("text"), "compose.yaml": "services: {}\n",
		"roles/db/tasks/main.yml": "[]\n", "roles/db/templates/a.yaml": "{% if db %}\n" + podOf("db"),
	})
	for paths, want := range map[string][2]int{
		".": {2, 3}, "k8s": {2, 0}, ". k8s k8s/a.YML": {2, 3}, "out": {1, 0}, "node_modules": {1, 0}, "k8s/a.local.yaml": {1, 0}, "k8s/notes.txt": {1, 0},
	} {
		got := check(t, dir, strings.Fields(paths)...).Summary
		if [2]int{got.Objects, got.Skipped} != want {
			t.Errorf("%s: got %+v, want objects and skipped %v", paths, got, want)
		}
	}
	equal(t, run(t, dir, "test", "absent").exit, 2)
}

func TestLinksPipesAndLimits(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{"k8s/real/a.yaml": podOf("web"), "outside/a.yaml": serviceOf("web"), "unasked.yaml": podOf("db"), "k8s/huge.yaml": ""})
	for link, target := range map[string]string{
		"again": "real", "real/loop": "..", "real/up": "../..", "linked": "../outside", "real/b.yaml": "a.yaml", "self.yaml": "self.yaml", "gone": "nowhere",
	} {
		succeed(t, os.Symlink(target, filepath.Join(dir, "k8s", link)))
	}
	succeed(t, syscall.Mkfifo(filepath.Join(dir, "k8s", "pipe.yaml"), 0o644))
	succeed(t, os.Truncate(filepath.Join(dir, "k8s", "huge.yaml"), 256<<20+1))

	got := check(t, dir, "k8s")
	equal(t, got.places(isError), []string{"k8s/huge.yaml:0 unreadable-input", "k8s/self.yaml:0 unreadable-input"})
	contains(t, run(t, dir, "test", "k8s").stdout, "limit of 256 MiB")
	equal(t, [3]int{got.Summary.Objects, got.Summary.Sets, got.Summary.Skipped}, [3]int{2, 1, 1})

	command := exec.Command(runnerPath, "test", "--format", "json", "/dev/stdin")
	command.Stdin = strings.NewReader(podOf("web"))
	equal(t, decode[report](t, execute(t, dir, command)).Summary.Objects, 1)
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestRealRepositoriesRaiseNoFalseError(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]struct {
		objects int
		errors  []string
	}{
		"argo-rollouts":      {84, []string{"examples/traffic-management/rollout-linkerd.yaml:101 unreadable-input"}},
		"flux-example":       {32, nil},
		"kuadrant":           {1, nil},
		"kube-prometheus":    {131, nil},
		"microservices-demo": {259, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := check(t, shared(t, "realworld/"+name), ".")
			equal(t, got.places(isError), want.errors)
			equal(t, got.Summary.Objects, want.objects)
		})
	}
}
