// Package helmfile finds the releases that a helmfile installs in each of its environments.
//
// What needs a program, a variable of the shell or a secret store is not known, and stands in the values as such.
package helmfile

import (
	"context"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/gotemplate"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

const ruleRender = "helmfile-render"

// DefaultEnvironment is the one that helmfile takes when it is given none.
const DefaultEnvironment = "default"

// Folder holds helmfiles that are applied together.
const Folder = "helmfile.d"

var (
	fileName = regexp.MustCompile(`(^|[-._])helmfile([-._].*)?\.ya?ml(\.gotmpl)?$`)
	inFolder = regexp.MustCompile(`\.ya?ml(\.gotmpl)?$`)
	topKey   = regexp.MustCompile(`(?m)^\W?(releases|helmfiles|bases):`)
)

// Is reports whether the file at a real path is a helmfile.
func Is(tree *source.Tree, path string) bool {
	if name := filepath.Base(path); !fileName.MatchString(name) && (filepath.Base(filepath.Dir(path)) != Folder || !inFolder.MatchString(name)) {
		return false
	}
	data, _ := tree.Read(path)
	return topKey.MatchString(parse.Text(data))
}

var (
	anyTopKey = regexp.MustCompile(`(?m)^([A-Za-z]\w*):`)
	// ownKeys are those of a helmfile. Without one of the first three, a file of values for a chart of releases looks the same.
	ownKeys = []string{
		"helmDefaults", "repositories", "environments", "releases", "helmfiles", "bases", "templates", "values", "commonLabels", "hooks",
		"apiVersions", "kubeVersion", "missingFileHandler", "helmBinary", "kustomizeBinary", "lockFilePath", "namespace", "chart",
	}
)

// IsByContent reports whether a file under another name, which is passed with `helmfile --file`, can only be a helmfile.
func IsByContent(tree *source.Tree, path string) bool {
	// Helmwave's files have much the same keys.
	if name := filepath.Base(path); !inFolder.MatchString(name) || strings.Contains(name, "helmwave") {
		return false
	}
	data, _ := tree.Read(path)
	var keys []string
	for _, match := range anyTopKey.FindAllStringSubmatch(parse.Text(data), len(ownKeys)+1) {
		keys = append(keys, match[1])
	}
	return slices.Contains(keys, "releases") && slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(ownKeys[:3], key) }) &&
		!slices.ContainsFunc(keys, func(key string) bool { return !slices.Contains(ownKeys, key) })
}

// Reader reads helmfiles. It is for one goroutine.
type Reader struct {
	*deploy.Workspace
	Charts         *helm.Loader
	Kustomizations *kustomize.Reader
	Templates      *gotemplate.Runner
}

// Environment is what helmfiles install in one environment.
type Environment struct {
	Name string
	// Output has a unit for each release, and the helmfiles first among its files.
	deploy.Output
}

// Read returns each environment that the helmfiles at these real paths declare, or else the default one.
func (r *Reader) Read(ctx context.Context, paths []string) (environments []Environment) {
	first := r.run(ctx, paths, DefaultEnvironment)
	for _, name := range slices.Sorted(maps.Keys(first.declared)) {
		if name != DefaultEnvironment {
			environments = append(environments, Environment{name, r.run(ctx, paths, name).output})
		}
	}
	switch {
	case len(environments) == 0:
		return []Environment{{DefaultEnvironment, first.output}}
	case first.declared[DefaultEnvironment]:
		const why = "only the default environment shows it, which may never be deployed"
		output := first.output.WithDoubtfulFindings(why)
		for _, unit := range output.Units {
			unit.Doubts = append(unit.Doubts, manifest.Doubt{Why: why})
		}
		return append(environments, Environment{DefaultEnvironment, output})
	}
	return environments
}

// run is the work on one environment.
type run struct {
	*Reader
	environment string
	output      deploy.Output
	// declared holds the names of the environments that were met, and open the real paths of the helmfiles being read.
	declared map[string]bool
	open     []string
	// context is the kubeContext of the first release, which is taken for the set's own cluster.
	context *string
}

func (r *Reader) run(ctx context.Context, paths []string, environment string) *run {
	work := &run{Reader: r, environment: environment, declared: map[string]bool{}}
	for _, path := range paths {
		work.output.Use(deploy.File{Path: path, Part: true})
	}
	for _, path := range paths {
		work.install(ctx, path, nil)
	}
	return work
}
