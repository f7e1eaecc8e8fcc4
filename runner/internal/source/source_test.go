package source_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/runner/internal/source"
)

func link(target string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
}

var tree = source.New(fstest.MapFS{
	"repo/.git/HEAD": {}, "repo/.gitignore": {Data: []byte("\ufeffout/\r\n*.local.yaml\r\n")},
	"repo/k8s/a.yaml": {Data: []byte("a")}, "repo/k8s/b.local.yaml": {}, "repo/k8s/notes.txt": {}, "repo/k8s/pipe.yaml": {Mode: fs.ModeNamedPipe},
	"repo/k8s/again.yaml": link("a.yaml"), "repo/k8s/up": link(".."), "repo/k8s/shared": link("../../elsewhere"), "repo/k8s/gone.yaml": link("nowhere"),
	"repo/out/c.yaml": {}, "repo/node_modules/d.yaml": {}, "elsewhere/e.yaml": {}, "loop/one": link("two"), "loop/two": link("one"),
}, "/repo")

func TestRealAndName(t *testing.T) {
	for path, want := range map[string][2]string{
		"k8s/again.yaml":        {"/repo/k8s/a.yaml", "k8s/again.yaml"},
		"k8s/up/k8s/shared/new": {"/elsewhere/new", "k8s/up/k8s/shared/new"},
		"../repository":         {"/repository", "/repository"},
		"/loop/one":             {"/loop/one", "/loop/one"},
		"/repo":                 {"/repo", "."},
	} {
		if got := [2]string{tree.Real(path), tree.Name(path)}; got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestWalk(t *testing.T) {
	a := source.File{Name: "k8s/a.yaml", Real: "/repo/k8s/a.yaml", Below: "k8s/a.yaml", Links: []string{"k8s/again.yaml"}}
	for paths, want := range map[string][]source.File{
		".": {
			a, {Name: "k8s/pipe.yaml", Real: "/repo/k8s/pipe.yaml", Below: "k8s/pipe.yaml", Irregular: true},
			{Name: "k8s/shared/e.yaml", Real: "/elsewhere/e.yaml", Below: "k8s/shared/e.yaml"},
		},
		"out":                          {{Name: "out/c.yaml", Real: "/repo/out/c.yaml", Below: "c.yaml"}},
		"k8s/notes.txt out/c.yaml out": {{Name: "k8s/notes.txt", Real: "/repo/k8s/notes.txt"}, {Name: "out/c.yaml", Real: "/repo/out/c.yaml"}},
	} {
		got, findings, err := tree.Walk(t.Context(), strings.Fields(paths), source.Selection{Wanted: func(name string) bool { return strings.HasSuffix(name, ".yaml") }})
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", paths, err, diff)
		}
		if broken := len(findings) == 1 && findings[0].Location.File == "k8s/gone.yaml"; broken != (paths == ".") {
			t.Errorf("%s: findings %v", paths, findings)
		}
	}
	if _, _, err := tree.Walk(t.Context(), []string{"absent"}, source.Selection{}); err == nil {
		t.Error("a path that does not exist was walked")
	}
}

func TestRead(t *testing.T) {
	if data, err := tree.Read("k8s/again.yaml"); string(data) != "a" || err != nil {
		t.Errorf("got %q, %v", data, err)
	}
	if _, err := tree.Read("k8s/pipe.yaml"); err == nil {
		t.Error("a pipe that was not named was read")
	}
}

func TestGlob(t *testing.T) {
	for pattern, want := range map[string][]string{"out": {"/repo/out"}, ".": {"/repo"}, "../else*/*.yaml": {"/elsewhere/e.yaml"}, "absent": nil} {
		if got, err := tree.Glob(pattern); !slices.Equal(got, want) || err != nil {
			t.Errorf("%s: got %q, %v", pattern, got, err)
		}
	}
}

func TestGlobTakesAFolderThatExistsByItsName(t *testing.T) {
	tree := source.New(fstest.MapFS{"job [1]/{a}/x.yaml": {}, "job [1]/{a}/y.yaml": {}}, "/job [1]")
	for pattern, want := range map[string][]string{
		"/job [1]/{a}/x.yaml":     {"/job [1]/{a}/x.yaml"},
		"/job [1]/{a}/{y,z}.yaml": {"/job [1]/{a}/y.yaml"},
		"**/x.*":                  {"/job [1]/{a}/x.yaml"},
	} {
		if got, err := tree.Glob(pattern); !slices.Equal(got, want) || err != nil {
			t.Errorf("%s: got %q, %v", pattern, got, err)
		}
	}
}

func TestALinkedWorktreeSharesWhatGitExcludes(t *testing.T) {
	tree := source.New(fstest.MapFS{
		"main/.git/info/exclude": {Data: []byte("mine.yaml")}, "main/.git/worktrees/w/commondir": {Data: []byte("../..\n")},
		"w/.git": {Data: []byte("gitdir: /main/.git/worktrees/w\n")}, "w/mine.yaml": {}, "w/ours.yaml": {},
	}, "/w")
	got, _, err := tree.Walk(t.Context(), []string{"."}, source.Selection{Wanted: func(string) bool { return true }})
	if err != nil || len(got) != 1 || got[0].Name != "ours.yaml" {
		t.Errorf("got %v, %v", got, err)
	}
}
