package flux

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

const ignoreFile = ".sourceignore"

// alwaysIgnored holds the YAML among what a source leaves out by default.
const alwaysIgnored = ".github/\n.circleci/\n.travis.yml\n.gitlab-ci.yml\nappveyor.yml\n.drone.yml\ncloudbuild.yaml\n" +
	"codeship-services.yml\ncodeship-steps.yml\n.goreleaser.yml\n.sops.yaml\n.flux.yaml"

// artifact is the files that a source gives to Flux, seen from the path of a Kustomization.
type artifact struct {
	*Deployer
	deploy.Place
	// ignore is the source's spec.ignore. guessed says that the source is no known GitRepository, and so may leave out other files too.
	ignore  string
	guessed bool
	// patterns holds those of the ignore files at and above each folder.
	patterns map[string]source.Patterns
}

func (d *Deployer) artifactOf(site deploy.Site, reference sourceRef, place deploy.Place) *artifact {
	made := &artifact{Deployer: d, Place: place, patterns: map[string]source.Patterns{}}
	found := reference.find(site)
	made.guessed = reference.kind != "GitRepository" || found == nil && reference.name != BootstrapName
	if found != nil {
		made.ignore = found.Text("spec", "ignore")
	}
	return made
}

func (a *artifact) patternsIn(folder string) source.Patterns {
	if !source.Within(folder, a.Top) {
		return nil
	}
	patterns, known := a.patterns[folder]
	if !known {
		if folder != a.Top {
			patterns = a.patternsIn(filepath.Dir(folder))
		}
		patterns = patterns.WithFile(a.Tree, folder, ignoreFile)
		a.patterns[folder] = patterns
	}
	return patterns
}

// hides reports whether the user's patterns keep the file at a real path from Flux.
func (a *artifact) hides(path string) bool {
	return a.patternsIn(filepath.Dir(path)).With(a.Top, a.ignore).Hide(path, false)
}

// leftOut reports the files that a build needs, and that the source leaves out.
func (a *artifact) leftOut(written string, built *kustomize.Kustomization) (findings []manifest.Finding) {
	paths := built.Paths()
	if i := slices.IndexFunc(paths, a.hides); i >= 0 && !a.guessed {
		findings = append(findings, manifest.Finding{
			Rule: deploy.RuleMissingPath, Path: pathField, Remedy: "Change the pattern, or do without the file.",
			Message: fmt.Sprintf("building `%s` needs %s, which %s or the source's `ignore` keeps from Flux", written, a.Tree.Name(paths[i]), ignoreFile),
		})
	}
	return findings
}

// resources lists what Flux puts in the kustomization that it writes for a folder without one: every YAML file
// at or below it. A folder with a kustomization stands for all that is in it.
func (a *artifact) resources(ctx context.Context) (resources []string, faults deploy.Output) {
	files, _, _ := a.Tree.Walk(ctx, []string{a.Path}, source.Selection{
		Wanted: func(name string) bool {
			return filepath.Ext(name) == ".yaml" || filepath.Ext(name) == ".yml" || kustomize.IsFileName(name)
		},
		OfFolder: kustomize.IsFileName,
	})
	defaults := source.Patterns{}.With(a.Top, alwaysIgnored)
	files = slices.DeleteFunc(files, func(file source.File) bool {
		path := filepath.Join(a.Path, file.Below)
		return a.hides(path) || defaults.Hide(path, false)
	})
	whole := map[string]bool{}
	for _, file := range files {
		if name := filepath.Base(file.Below); kustomize.IsFileName(name) || name == helm.ChartFile {
			whole[filepath.Dir(file.Below)] = true
		}
	}
	for _, file := range files {
		name, resource := filepath.Base(file.Below), file.Below
		if kustomize.IsFileName(name) || name == helm.ChartFile {
			resource = filepath.Dir(resource)
		}
		above := filepath.Dir(resource)
		for !whole[above] && above != "." {
			above = filepath.Dir(above)
		}
		switch {
		case whole[above] && resource != ".", a.Ignores(file.Real), name == helm.ChartFile && kustomize.FileIn(a.Tree, filepath.Dir(file.Real)) != "":
		case kustomize.IsFileName(name) && a.Kustomizations.Read(ctx, filepath.Dir(file.Real)).IsComponent():
			faults.Report(a.refusal(file, "it is a Component"))
		case kustomize.IsFileName(name) || !a.Kustomizations.Files.Sniff(file).Skipped:
			resources = append(resources, resource)
		case a.isForeign(file):
			faults.Report(a.refusal(file, "it is no Kubernetes manifest"))
		}
	}
	return resources, faults
}

// isForeign reports whether a file that holds no objects holds anything else.
func (a *artifact) isForeign(file source.File) bool {
	data, _ := a.Tree.Read(file.Real)
	return slices.ContainsFunc(parse.Documents(file.Name, data), func(document *parse.Document) bool {
		value, err := document.Value()
		fields, isMap := value.(map[string]any)
		isObject := manifest.Text(value, "kind") != "" && (manifest.Text(value, "metadata", "name") != "" || strings.HasSuffix(manifest.Text(value, "kind"), "List"))
		return err != nil || value != nil && !isObject && (!isMap || len(fields) > 0)
	})
}

func (a *artifact) refusal(file source.File, why string) manifest.Finding {
	finding := manifest.Finding{
		Rule: kustomize.RuleBuild, Location: manifest.Location{File: file.Name, Line: 1},
		Message: fmt.Sprintf("`%s` has no kustomization.yaml, so Flux takes in all YAML below it, and fails on this file: %s", a.Tree.Name(a.Path), why),
		Remedy:  "Add a kustomization.yaml that lists the manifests, or name the file in " + ignoreFile + ".",
	}
	if a.guessed {
		return finding.Doubted(manifest.Doubt{Why: "the source may leave it out"})
	}
	return finding
}
