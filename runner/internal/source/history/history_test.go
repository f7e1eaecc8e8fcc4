package history_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/source"
	"github.com/crosscheck/crosscheck/runner/internal/source/history"
)

// git runs a script in which `commit X` records X in app/a.yaml.
func git(t *testing.T, dir, script string) string {
	t.Helper()
	command := exec.Command("bash", "-ec", `commit() { mkdir -p app; (seq 200; echo "$1") >app/a.yaml; git add -A; git commit -qm "$1"; }`+"\n"+script)
	command.Dir = dir
	command.Env = append(command.Environ(), "GIT_CONFIG_GLOBAL=/dev/null",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return strings.TrimSpace(string(output))
}

// lastLine returns that of a file at the base of the checkout in dir, or the error.
func lastLine(t *testing.T, dir, revision, file string) string {
	t.Helper()
	tree := source.Disk()
	repository, err := history.Open(tree, tree.Real(dir))
	if err != nil {
		return err.Error()
	}
	defer repository.Close()
	base, err := repository.Base(revision)
	if err != nil {
		return err.Error()
	}
	data, err := tree.Overlay(repository.Root, base, func(string) bool { return false }).Read(filepath.Join(dir, file))
	if err != nil {
		return err.Error()
	}
	lines := strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
	return lines[len(lines)-1]
}

// branches leaves HEAD on work, which has merged main once. main has gone on since.
const branches = `git init -qb main origin; cd origin; git config uploadpack.allowFilter true
ln -s app link; commit one; git tag -am v1 v1; git checkout -qb work; commit two
git checkout -q main; commit three; git checkout -q work; git merge -qs ours main -m merge
git checkout -q main; commit four; git checkout -q work; commit five; cd ..
`

func TestRevisionsInEveryKindOfCheckout(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"loose":    "ln -s origin here",
		"packed":   "git -C origin gc -q --aggressive; ln -s origin here",
		"worktree": "git -C origin worktree add -q --detach ../here work",
		"shared":   "git clone -qs origin here; git -C here branch -q main origin/main",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			git(t, dir, branches+script)
			dir = filepath.Join(dir, "here")
			git(t, dir, "echo edited >app/a.yaml")
			for revision, want := range map[string]string{
				"HEAD": "five", "@~2": "two", "HEAD^^2": "three", "main": "three", "main^0": "four", "main~": "three", "v1": "one", "refs/tags/v1^{}": "one",
				git(t, dir, "git rev-parse --short main"): "four", git(t, dir, "git rev-parse main"): "four",
				"v1~1": "has no such parent", "mian": "git fetch origin mian:mian", "main@{1}": "give a branch", "../config": "give a branch",
			} {
				if got := lastLine(t, dir, revision, "link/a.yaml"); !strings.Contains(got, want) {
					t.Errorf("%s gives %q, not %q", revision, got, want)
				}
			}
		})
	}
}

func TestIncompleteCheckouts(t *testing.T) {
	t.Parallel()
	const shallow = "git clone -q --depth 1 --no-single-branch file://$PWD/origin here"
	for name, c := range map[string]struct{ script, revision, file, want string }{
		"no merge base":         {shallow, "origin/main", "app/a.yaml", "git fetch --unshallow"},
		"no local branch":       {shallow, "main", "app/a.yaml", "did you mean origin/main?"},
		"a merge's parent":      {"git -C origin merge -qs ours main -m merge;" + shallow, "origin/main", "app/a.yaml", "four"},
		"no blob":               {"git clone -q --filter=blob:none file://$PWD/origin here", "v1", "app/a.yaml", "this partial clone does not have it"},
		"no commit yet":         {"git init -q here; touch here/a", "HEAD", "a", "no such file"},
		"a link to itself":      {"git init -q here; cd here; ln -s a a; commit one", "HEAD", "a", "is a loop"},
		"a link that leads out": {"git init -q here; cd here; ln -s ../origin/app/a.yaml a; commit one; rm a", "HEAD", "a", "leads out of the base"},
		"a file git alters":     {"git init -q here; cd here; echo '* text' >.gitattributes; printf 'a\\r\\n' >a; touch -t 202001010000 a; commit one", "HEAD", "a", "a\r"},
		"a submodule": {
			"git init -q here; cd here; git -c protocol.file.allow=always submodule -q add ../origin sub; commit one; git -C sub checkout -q v1",
			"HEAD", "sub/app/a.yaml", "five",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			git(t, dir, branches+c.script)
			if got := lastLine(t, filepath.Join(dir, "here"), c.revision, c.file); !strings.Contains(got, c.want) {
				t.Errorf("got %q, not %q", got, c.want)
			}
		})
	}
}
