package kustomize

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// remote matches at least what the library would download or clone.
var remote = regexp.MustCompile(`(?i)^(git::|https?:|(ssh|file|oci)://|[a-z][a-z0-9-]*@|github\.com[/:])`)

// resolver follows the references of one kustomization, and takes out those that cannot be followed.
type resolver struct {
	*Reader
	k      *Kustomization
	broken bool
}

// resolve reports whether k is broken.
func (r *Reader) resolve(ctx context.Context, k *Kustomization) bool {
	v := &resolver{Reader: r, k: k, broken: len(k.findings) > 0}
	spec := &k.spec
	spec.Resources = v.includeAll(ctx, "resources", spec.Resources)
	spec.Bases = v.includeAll(ctx, "bases", spec.Bases) //nolint:staticcheck // Users still write the deprecated fields.
	listed := len(spec.Components)
	spec.Components = v.includeAll(ctx, "components", spec.Components)
	v.broken = v.broken || len(spec.Components) < listed
	v.dropCharts()
	v.readPatches()
	spec.Generators = v.pluginsOf(ctx, "generators", spec.Generators)
	spec.Transformers = v.pluginsOf(ctx, "transformers", spec.Transformers)
	spec.Validators = v.pluginsOf(ctx, "validators", spec.Validators)
	for i, generator := range spec.ConfigMapGenerator {
		v.generatorInputs(manifest.Path{"configMapGenerator", i}, generator.KvPairSources)
	}
	for i, generator := range spec.SecretGenerator {
		v.generatorInputs(manifest.Path{"secretGenerator", i}, generator.KvPairSources)
	}
	for i, replacement := range spec.Replacements {
		v.input(manifest.Path{"replacements", i}, replacement.Path)
	}
	for i, path := range spec.Configurations {
		v.input(manifest.Path{"configurations", i}, path)
	}
	for i, path := range spec.Crds {
		v.input(manifest.Path{"crds", i}, path)
	}
	v.input(manifest.Path{"openapi", "path"}, spec.OpenAPI["path"])
	return v.broken
}

func (v *resolver) pipeRemedy(flags string) string {
	return fmt.Sprintf("Pipe the build in: `kustomize build %s%s | runner test -`.", flags, find.Name(v.k.Folder))
}

// locate returns the real path of a reference, or reports why there is none and returns "".
func (v *resolver) locate(at manifest.Path, reference string) string {
	path := reference
	if !filepath.IsAbs(path) {
		path = filepath.Join(v.k.Folder, reference)
	}
	_, err := os.Stat(path)
	switch {
	case remote.MatchString(reference) && (err != nil || strings.Contains(reference, ":")):
		v.k.report(at, fmt.Sprintf("`%s` is remote, and nothing is fetched", reference), v.pipeRemedy(""))
	case err != nil:
		v.k.report(at, fmt.Sprintf("`%s` cannot be read: %v", reference, find.Cause(err)), "Correct the path, which counts from the kustomization's folder, or remove the entry.")
	default:
		return find.Real(path)
	}
	return ""
}

func (v *resolver) includeAll(ctx context.Context, field string, references []string) []string {
	var kept []string
	for i, reference := range references {
		if !v.include(ctx, manifest.Path{field, i}, reference) {
			v.k.partial = true
			continue
		}
		if remote.MatchString(reference) {
			reference = "./" + reference
		}
		kept = append(kept, reference)
	}
	return kept
}

func (v *resolver) include(ctx context.Context, at manifest.Path, reference string) bool {
	switch path := v.locate(at, reference); {
	case path == "":
		return false
	case !find.IsFolder(path):
		v.k.resources = append(v.k.resources, v.resource(path))
	case find.KustomizationIn(path) == "":
		v.k.report(at, fmt.Sprintf("folder `%s` has no kustomization.yaml", reference), "Add one there, or list the folder's files here.")
		return false
	default:
		v.k.includes = append(v.k.includes, v.Read(ctx, path))
	}
	return true
}

// input notes a file that a build reads, if there is a reference, and returns its real path.
func (v *resolver) input(at manifest.Path, reference string) string {
	if reference == "" {
		return ""
	}
	path := v.locate(at, reference)
	if path == "" {
		v.broken = true
		return ""
	}
	v.k.inputs = append(v.k.inputs, path)
	return path
}

func (v *resolver) generatorInputs(at manifest.Path, sources types.KvPairSources) {
	for i, source := range sources.FileSources {
		if _, path, named := strings.Cut(source, "="); named {
			source = path
		}
		v.input(at.Child("files", i), source)
	}
	for i, path := range sources.EnvSources {
		v.input(at.Child("envs", i), path)
	}
	v.input(at.Child("env"), sources.EnvSource)
}

func (v *resolver) dropCharts() {
	spec := &v.k.spec
	drop := func(at manifest.Path, name string, valueFiles ...string) {
		v.k.report(at, fmt.Sprintf("chart `%s` needs the helm program, and no program is run", name), v.pipeRemedy("--enable-helm "))
		v.k.partial = true
		for _, file := range valueFiles {
			if path := filepath.Join(v.k.Folder, file); file != "" && !remote.MatchString(file) {
				v.k.inputs = append(v.k.inputs, find.Real(path))
			}
		}
	}
	for i, chart := range spec.HelmCharts {
		drop(manifest.Path{"helmCharts", i}, chart.Name, append(chart.AdditionalValuesFiles, chart.ValuesFile)...)
	}
	for i, chart := range spec.HelmChartInflationGenerator {
		drop(manifest.Path{"helmChartInflationGenerator", i}, chart.ChartName, chart.Values)
	}
	spec.HelmCharts, spec.HelmChartInflationGenerator = nil, nil
}

// lenientSpec keeps the fields that have the right name and type.
func lenientSpec(value any) (spec types.Kustomization) {
	if data, err := json.Marshal(value); err == nil {
		_ = json.Unmarshal(data, &spec) // It goes on after a field of the wrong type.
	}
	return spec
}

var namedField = regexp.MustCompile(`unknown field "([^"]+)"|struct field \w*\.(\w+)`)

// offendingField finds the key that a decoding error names.
func offendingField(value any, err error) manifest.Path {
	match := namedField.FindStringSubmatch(err.Error())
	if match == nil {
		return nil
	}
	return findKey(value, match[1]+match[2])
}

func findKey(value any, key string) manifest.Path {
	switch value := value.(type) {
	case map[string]any:
		if _, found := value[key]; found {
			return manifest.Path{key}
		}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if path := findKey(value[name], key); path != nil {
				return manifest.Path{name}.Child(path...)
			}
		}
	case []any:
		for i, item := range value {
			if path := findKey(item, key); path != nil {
				return manifest.Path{i}.Child(path...)
			}
		}
	}
	return nil
}
