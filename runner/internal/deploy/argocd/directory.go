package argocd

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gobwas/glob"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/directory"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// directory reads the plain files of the source's folder. Argo CD passes over those that are not Kubernetes.
func (s *appSource) directory(ctx context.Context) deploy.Output {
	var outputs []deploy.Output
	for _, file := range s.filesIn(ctx, s.place.Path) {
		if !s.takes(file) {
			continue
		}
		if path.Ext(file.Below) == ".jsonnet" {
			outputs = append(outputs, deploy.Lacking(manifest.Gap{
				Kind: manifest.GapGenerator, What: file.Name, Namespace: s.target.Namespace,
				Finding: manifest.Finding{Location: manifest.Location{File: file.Name, Line: 1}, Message: "Jsonnet is not run, so what it makes is not checked"},
			}))
			continue
		}
		parsed := s.Kustomizations.Files.Sniff(file)
		if s.hasPlugin() {
			parsed = deploy.WithPlaceholderDoubts(file.Name, parsed)
		}
		switch {
		case kustomize.IsFileName(path.Base(file.Below)) && len(parsed.Objects) == 0:
			outputs = append(outputs, s.strayKustomization(file))
		case s.hasPlugin() && strings.Contains(parsed.Text, "{{") && len(parsed.Findings) > 0:
			outputs = append(outputs, directory.Output(file.Real, parsed).WithDoubtfulFindings("the plugin may render it as a template"))
		case !parsed.Skipped && !strings.Contains(parsed.Text, "+argocd:skip-file-rendering"):
			outputs = append(outputs, directory.Output(file.Real, parsed))
		}
	}
	return deploy.Join(outputs...).AsOnePart()
}

func (s *appSource) takes(file source.File) bool {
	matches := func(field string) bool {
		pattern, err := glob.Compile(s.text("directory", field))
		return err == nil && pattern.Match(file.Below)
	}
	switch {
	case !slices.Contains([]string{".yaml", ".yml", ".json", ".jsonnet"}, path.Ext(file.Below)), file.Irregular, s.Ignores(file.Real):
		return false
	case strings.Contains(file.Below, "/") && s.lookup("directory", "recurse") != true:
		return false
	}
	return !matches("exclude") && (s.text("directory", "include") == "" || matches("include"))
}

// strayKustomization reports a kustomization in a directory source, which Argo CD sends to the cluster as if it were an object.
func (s *appSource) strayKustomization(file source.File) (output deploy.Output) {
	if data, _ := s.Tree.Read(file.Real); strings.Contains(string(data), "kustomize.config.k8s.io") && !strings.Contains(string(data), "+argocd:skip-file-rendering") {
		output.Report(manifest.Finding{
			Rule: ruleSource, Path: s.at.Child("directory"), Related: []manifest.Related{{Message: "the kustomization", Location: manifest.Location{File: file.Name, Line: 1}}},
			Message: fmt.Sprintf("with `directory` Argo CD does not run kustomize: it applies %s as an object, which no cluster knows", file.Name),
			Remedy:  "Remove `directory` and point the path at a kustomization, or exclude the file.",
		})
	}
	return output
}
