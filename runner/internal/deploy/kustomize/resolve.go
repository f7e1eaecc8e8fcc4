package kustomize

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// remote matches at least what the library would download or clone.
var remote = regexp.MustCompile(`(?i)^(git::|https?:|(ssh|file|oci)://|[a-z][a-z0-9-]*@|github\.com[/:])`)

// resolver follows the references of one kustomization, and takes out those that cannot be followed.
type resolver struct {
	*Reader
	k      *Kustomization
	broken bool
}

// resolve follows all of k's references, and reports whether a build of it would give wrong objects.
func (r *Reader) resolve(ctx context.Context, k *Kustomization) bool {
	v := &resolver{Reader: r, k: k, broken: len(k.problems.Findings) > 0}
	spec := &k.spec
	v.useFetched()
	spec.Resources = v.includeAll(ctx, "resources", spec.Resources)
	spec.Bases = v.includeAll(ctx, "bases", spec.Bases) //nolint:staticcheck // Users still write the deprecated fields.
	spec.Components = v.includeAll(ctx, "components", spec.Components)
	v.readCharts()
	v.readPatches()
	spec.Generators = v.pluginsOf(ctx, "generators", spec.Generators)
	spec.Transformers = v.pluginsOf(ctx, "transformers", spec.Transformers)
	spec.Validators = v.pluginsOf(ctx, "validators", spec.Validators)
	for i := range spec.ConfigMapGenerator {
		v.generatorInputs(manifest.Path{"configMapGenerator", i}, &spec.ConfigMapGenerator[i].KvPairSources)
	}
	for i := range spec.SecretGenerator {
		v.generatorInputs(manifest.Path{"secretGenerator", i}, &spec.SecretGenerator[i].KvPairSources)
	}
	spec.Replacements = keep(spec.Replacements, func(i int, replacement types.ReplacementField) bool {
		return v.input(manifest.Path{"replacements", i, "path"}, replacement.Path)
	})
	spec.Configurations = v.inputs(manifest.Path{"configurations"}, spec.Configurations)
	spec.Crds = v.inputs(manifest.Path{"crds"}, spec.Crds)
	if !v.input(manifest.Path{"openapi", "path"}, spec.OpenAPI["path"]) {
		spec.OpenAPI = nil
	}
	return v.broken
}

// keep returns the entries that can be used.
func keep[Entry any](entries []Entry, usable func(int, Entry) bool) (kept []Entry) {
	for i, entry := range entries {
		if usable(i, entry) {
			kept = append(kept, entry)
		}
	}
	return kept
}

// lack records a gap at an entry. flags are those that the kustomize program would need for it.
func (v *resolver) lack(kind manifest.GapKind, what string, at manifest.Path, message, flags string) {
	v.k.problems.Lack(manifest.Gap{Kind: kind, What: what, Finding: manifest.Finding{
		Rule: RuleBuild, Message: message, Location: v.k.locate(at),
		Remedy: v.pipeRemedy(flags, v.k.Folder),
	}})
}

func (v *resolver) lackRemote(at manifest.Path, reference string) {
	wanted, what := remoteOf(reference), manifest.Remote{URL: reference}.String()
	gap := manifest.Gap{Kind: manifest.GapBase, What: what, Finding: manifest.Finding{
		Rule: RuleBuild, Message: fmt.Sprintf("`%s` is remote, and has not been fetched", what), Location: v.k.locate(at),
	}}
	// A built-in plugin's own files are not looked for in the cache.
	if v.Cache.Find(wanted).Path != "" || wanted.IsZero() {
		wanted, gap.Remedy = manifest.Remote{}, v.pipeRemedy("", v.k.Folder)
	}
	v.k.problems = deploy.Join(v.k.problems, v.Unfetched(wanted, gap))
}

func (r *Reader) pipeRemedy(flags, folder string) string {
	return fmt.Sprintf("Pipe the build in: `kustomize build %s%s | runner test -`.", flags, r.Tree.Name(folder))
}

// doWithout notes that the objects will be built without something that may change them.
func (v *resolver) doWithout(what string) {
	v.k.doubt = fmt.Sprintf("it was built without `%s`, which may change it", what)
}

// locate returns the real path of a reference. If there is none, it says why.
func (v *resolver) locate(at manifest.Path, reference string) (path string, isRemote bool) {
	path = source.Join(v.k.Folder, reference)
	_, err := v.Tree.Stat(path)
	switch {
	case remote.MatchString(reference) && (err != nil || strings.Contains(reference, ":")):
		v.lackRemote(at, reference)
		return "", true
	case !v.mayRead(v.Tree.Real(path)):
		v.k.report(at, fmt.Sprintf("`%s` leads out of the repository that was fetched", reference), "A remote kustomization can use only the files of its own repository.")
		return "", false
	case err != nil:
		finding := manifest.Finding{
			Rule: RuleBuild, Location: v.k.locate(at), Message: fmt.Sprintf("`%s` cannot be read: %v", reference, err),
			Remedy: "Correct the path, which counts from the kustomization's folder, or remove the entry.",
		}
		if v.Tree.IsIgnoredByGit(path) {
			finding = finding.Doubted(manifest.Doubt{Why: "git ignores the file, so you may make it before you build", ByHand: true})
		}
		v.k.problems.Fail(finding)
		return "", false
	}
	v.k.references[path] = v.Tree.Real(path)
	return v.k.references[path], false
}

func (v *resolver) includeAll(ctx context.Context, field string, references []string) []string {
	kept := keep(references, func(i int, reference string) bool {
		at := manifest.Path{field, i}
		path, isRemote := v.locate(at, reference)
		included := path != "" && v.include(ctx, at, reference, path)
		if field == "components" && isRemote {
			v.doWithout(reference)
		} else if field == "components" && !included {
			v.broken = true
		}
		return included
	})
	for i, reference := range kept {
		if remote.MatchString(reference) {
			kept[i] = "./" + reference
		}
	}
	return kept
}

func (v *resolver) include(ctx context.Context, at manifest.Path, reference, path string) bool {
	switch {
	case !v.Tree.IsFolder(path):
		v.k.resources = append(v.k.resources, v.resource(path))
	case FileIn(v.Tree, path) == "":
		v.k.report(at, fmt.Sprintf("folder `%s` has no kustomization.yaml", reference), "Add one there, or list the folder's files here.")
		return false
	default:
		v.k.includes = append(v.k.includes, v.Read(ctx, path))
	}
	return true
}

// input notes a file that a build reads, if there is a reference, and reports whether the entry can be used.
func (v *resolver) input(at manifest.Path, reference string) bool {
	return reference == "" || v.inputAt(at, reference) != ""
}

// inputAt returns the real path of a file that a build reads, or "".
func (v *resolver) inputAt(at manifest.Path, reference string) string {
	path, isRemote := v.locate(at, reference)
	switch {
	case isRemote:
		v.doWithout(reference)
	case path == "":
		v.broken = true
	default:
		v.k.inputs = append(v.k.inputs, path)
	}
	return path
}

func (v *resolver) inputs(at manifest.Path, references []string) []string {
	return keep(references, func(i int, reference string) bool { return v.input(at.Child(i), reference) })
}

// generatorInputs takes out the files that cannot be had, and reports whether all could be.
func (v *resolver) generatorInputs(at manifest.Path, sources *types.KvPairSources) bool {
	listed := len(sources.FileSources) + len(sources.EnvSources)
	sources.FileSources = keep(sources.FileSources, func(i int, file string) bool {
		if _, path, named := strings.Cut(file, "="); named {
			file = path
		}
		return v.input(at.Child("files", i), file)
	})
	sources.EnvSources = v.inputs(at.Child("envs"), sources.EnvSources)
	if !v.input(at.Child("env"), sources.EnvSource) {
		sources.EnvSource = ""
		return false
	}
	return listed == len(sources.FileSources)+len(sources.EnvSources)
}
