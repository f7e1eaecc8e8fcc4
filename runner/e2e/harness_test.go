// Package e2e_test drives the real binary, as a user would.
package e2e_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// repoRoot and runnerPath are absolute.
var repoRoot, runnerPath string

func TestMain(m *testing.M) {
	var err error
	if repoRoot, err = filepath.Abs("../.."); err == nil {
		runnerPath = filepath.Join(repoRoot, "bin", "runner")
		err = goBuild(repoRoot, runnerPath, "./runner")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	// What the developer has fetched must not change a result.
	if err := os.Setenv("CROSSCHECK_CACHE", filepath.Join(repoRoot, "bin", "no-cache")); err != nil {
		panic(err)
	}
	m.Run()
}

func goBuild(dir, output, pattern string) error {
	if text, err := exec.Command("go", "build", "-C", dir, "-o", output, pattern).CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", output, err, text)
	}
	return nil
}

var toolBuilds sync.Map

// tool returns the path of a program pinned under tools/, which it builds if need be.
func tool(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(repoRoot, "bin", "tools", name)
	build, _ := toolBuilds.LoadOrStore(name, sync.OnceValue(func() error {
		return goBuild(filepath.Join(repoRoot, "tools", name), path, "tool")
	}))
	if err := build.(func() error)(); err != nil {
		t.Fatal(err)
	}
	return path
}

// shared returns a path in the optional folder of public test data beside the checkout, or skips the test.
func shared(t *testing.T, path string) string {
	t.Helper()
	path = filepath.Join(repoRoot, "..", "shared", path)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("skipped: the optional test data is absent: %v", err)
	}
	return path
}

// files maps paths to contents.
type files map[string]string

// tree writes the files into a new folder.
func tree(t *testing.T, contents files) string {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, contents)
	return dir
}

func write(t *testing.T, dir string, contents files) {
	t.Helper()
	for name, text := range contents {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

type outcome struct {
	stdout, stderr string
	exit           int
}

// run runs the runner in dir.
func run(t *testing.T, dir string, args ...string) outcome {
	t.Helper()
	return execute(t, dir, exec.Command(runnerPath, args...))
}

// pipe runs the runner in dir with text on its standard input.
func pipe(t *testing.T, dir, text string, args ...string) outcome {
	t.Helper()
	command := exec.Command(runnerPath, args...)
	command.Stdin = strings.NewReader(text)
	return execute(t, dir, command)
}

func execute(t *testing.T, dir string, command *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command.Dir, command.Stdout, command.Stderr = dir, &stdout, &stderr
	// OPA makes so much garbage that this saves conftest and gator a third of their time.
	if filepath.Base(filepath.Dir(command.Path)) == "tools" {
		command.Env = append(command.Environ(), "GOGC=400")
	}
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

type report struct {
	Findings []finding
	Summary  summary
}

type summary struct {
	Files, Objects, Sets, Skipped, Unvalidated, Errors, Warnings, Suppressed int
}

type finding struct {
	Rule, Category, Severity, Message, Remediation, Path string
	Object                                               objectRef
	Location                                             location
	Related                                              []finding
	Sets                                                 []string
}

type objectRef struct {
	APIVersion, Kind, Namespace, Name string
}

func (o objectRef) String() string {
	return o.Kind + "/" + o.Name
}

type location struct {
	File         string
	Line, Column int
	Rendered     bool
}

// check runs `runner test` in dir and reads its JSON.
func check(t *testing.T, dir string, args ...string) report {
	t.Helper()
	return decode[report](t, run(t, dir, append([]string{"test", "--format", "json"}, args...)...))
}

func decode[T any](t *testing.T, result outcome) T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(result.stdout), &value); err != nil || result.exit > 1 {
		t.Fatalf("exit %d, %v\n%s", result.exit, err, result.stderr)
	}
	return value
}

// places lists the findings that pass keep, each as "file:line rule".
func (r report) places(keep func(finding) bool) []string {
	var places []string
	for _, finding := range r.Findings {
		if keep(finding) {
			places = append(places, fmt.Sprintf("%s:%d %s", finding.Location.File, finding.Location.Line, finding.Rule))
		}
	}
	return places
}

func isError(f finding) bool  { return f.Severity == "error" }
func anyFinding(finding) bool { return true }

func ofRule(rule string) func(finding) bool {
	return func(f finding) bool { return f.Rule == rule }
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
