// Package deploytest loads trees that exist only in memory, for the tests of the packages that take part in loading.
package deploytest

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/infer"
	"github.com/crosscheck/crosscheck/runner/internal/load"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

var pool = sandbox.NewPool()

// Main is the whole of a TestMain. It lets the test's own program serve as the sandbox.
func Main(m *testing.M) {
	sandbox.Serve(load.Jobs...)
	defer pool.Close()
	m.Run()
}

// Files maps paths to contents. A content of "-> target" makes a link.
type Files map[string]string

// With returns the files with others added or replaced.
func (f Files) With(others Files) Files {
	all := Files{}
	maps.Copy(all, f)
	maps.Copy(all, others)
	return all
}

// Options are those for loading paths of the files, which lie in the working directory. The default path is that.
func (f Files) Options(paths ...string) load.Options {
	files := fstest.MapFS{}
	for name, text := range f {
		files["repo/"+name] = &fstest.MapFile{Data: []byte(text)}
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			files["repo/"+name] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	return load.Options{Tree: source.New(files, "/repo"), Sandbox: pool, Paths: paths}
}

// Loaded is a result, with ways to spell its parts for a comparison.
type Loaded struct {
	*infer.Result
}

// Load loads paths of the files.
func (f Files) Load(t testing.TB, paths ...string) Loaded {
	t.Helper()
	return Run(t, f.Options(paths...))
}

// Run loads with any options.
func Run(t testing.TB, options load.Options) Loaded {
	t.Helper()
	result, err := load.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return Loaded{result}
}

// Contents gives "set: Kind namespace/name, ..." for each set.
func (l Loaded) Contents() (lines []string) {
	for _, set := range l.Sets {
		var refs []string
		for _, object := range set.Objects {
			refs = append(refs, object.String())
		}
		slices.Sort(refs)
		lines = append(lines, set.Name+": "+strings.Join(refs, ", "))
	}
	return lines
}

// Problems gives "file:line rule" for each finding, with a question mark after one that is doubtful, and "file:line gap kind" for each gap.
func (l Loaded) Problems() (lines []string) {
	spell := func(finding manifest.Finding, what string) {
		if finding.Location.File == "" {
			finding.Location = finding.Object.Origin.Locate(finding.Path)
		}
		lines = append(lines, fmt.Sprintf("%s:%d %s", finding.Location.File, finding.Location.Line, what))
	}
	for _, finding := range l.Findings {
		doubts := len(finding.Doubts)
		if finding.Object != nil {
			doubts += len(finding.Object.Doubts)
		}
		spell(finding, finding.Rule+strings.Repeat("?", min(doubts, 1)))
	}
	for _, gap := range l.Gaps {
		spell(gap.Finding, "gap "+string(gap.Kind))
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// Object returns the first that goes by a name such as "Service shop/web".
func (l Loaded) Object(t testing.TB, name string) *manifest.Object {
	t.Helper()
	for _, object := range manifest.ObjectsOf(l.Sets) {
		if object.String() == name {
			return object
		}
	}
	t.Fatalf("no %s in %q, with %q", name, l.Contents(), l.Problems())
	return nil
}

// Role returns that of a file, followed by ", skipped" if it is.
func (l Loaded) Role(name string) string {
	for _, file := range l.Files {
		if file.Name == name && file.Skipped {
			return string(file.Role) + ", skipped"
		} else if file.Name == name {
			return string(file.Role)
		}
	}
	return "not met"
}

// Manifest returns a document of one line, with more fields after its metadata.
func Manifest(apiVersion, kind, name, more string) string {
	metadata := "name: " + name
	if namespace, name, hasNamespace := strings.Cut(name, "/"); hasNamespace {
		metadata = "name: " + name + ", namespace: " + namespace
	}
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {%s}, %s}\n---\n", apiVersion, kind, metadata, more)
}

// ConfigMap returns the manifest of one for each name.
func ConfigMap(names ...string) (text string) {
	for _, name := range names {
		text += Manifest("v1", "ConfigMap", name, "")
	}
	return text
}

// Equal fails the test unless got is want.
func Equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
