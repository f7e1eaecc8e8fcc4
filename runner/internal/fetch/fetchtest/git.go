package fetchtest

import (
	"errors"
	"io"
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Repository is served by git itself.
type Repository struct {
	t      *testing.T
	folder string
}

// Repository serves an empty one at a path, with and without ".git". The test is skipped on a machine without git.
func (h *Host) Repository(path string) *Repository {
	h.t.Helper()
	git, err := exec.LookPath("git")
	if err != nil {
		h.t.Skip("skipped: git is not installed")
	}
	r := &Repository{t: h.t, folder: h.t.TempDir()}
	r.Git("init", "--initial-branch", "main")
	for _, spelt := range []string{path, path + ".git"} {
		backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Root: "/" + spelt, Stderr: io.Discard, Env: []string{"GIT_PROJECT_ROOT=" + filepath.Join(r.folder, ".git"), "GIT_HTTP_EXPORT_ALL=1"}}
		h.Handle(spelt+"/", backend.ServeHTTP)
	}
	return r
}

// Git runs a command in the repository, and returns its output.
func (r *Repository) Git(args ...string) string {
	r.t.Helper()
	command := exec.Command("git", append([]string{"-C", r.folder, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	output, err := command.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %q: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

// Commit adds files, and returns the commit's hash.
func (r *Repository) Commit(files Files) string {
	r.t.Helper()
	for name, content := range files {
		path := filepath.Join(r.folder, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			err = errors.Join(err, os.Symlink(target, path))
		} else {
			err = errors.Join(err, os.WriteFile(path, []byte(content), 0o644))
		}
		if err != nil {
			r.t.Fatal(err)
		}
	}
	r.Git("add", "--all", "--force")
	r.Git("commit", "--message", "Change")
	return r.Git("rev-parse", "HEAD")
}
