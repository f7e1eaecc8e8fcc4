package helmfile

import (
	"context"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/gotemplate"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// storeReference matches a value that helmfile looks up in a secret store.
var storeReference = regexp.MustCompile(`ref\+[a-z0-9]+://`)

func isUnknown(text string) bool {
	return strings.Contains(text, deploy.UnknownText) || strings.Contains(text, unsetText) || storeReference.MatchString(text) || deploy.IsCiphertext(text)
}

// withUnknown returns value with a stand-in for each string that picks wants.
func withUnknown(value any, picks func(string) bool) any {
	for _, path := range manifest.PathsOf(value, picks) {
		value = path.With(value, deploy.UnknownText)
	}
	return value
}

var unknownDoubt = manifest.Doubt{Why: "some of what goes into it is not known"}

func withUnknownDoubt(finding manifest.Finding, text string) manifest.Finding {
	if isUnknown(text) {
		return finding.Doubted(unknownDoubt)
	}
	return finding
}

// mostRounds bounds the executions of a template whose files name further files.
const mostRounds = 10

// execute runs a template. If it asks for files it is run again with them, since the sandbox reads none. Their paths count from folder.
func (s *state) execute(ctx context.Context, folder, text string, release map[string]any) gotemplate.Result {
	s.readUnknown = false
	values := s.values()
	dot := map[string]any{
		"Environment": map[string]any{"Name": s.environment, "Values": values, "KubeContext": s.setting("environments", s.environment, "kubeContext").text()},
		"Values":      values, "StateValues": values, "Namespace": s.setting("namespace").text(), "KubeContext": "", "Chart": "",
	}
	if release != nil {
		dot["Release"] = release
	}
	data, _ := json.Marshal(dot) // The value came from JSON.
	request := gotemplate.Request{Texts: []string{text}, Data: [][]byte{data}, Options: []string{"missingkey=error"}, Files: map[string][]byte{}}
	for round := 0; ; round++ {
		result := s.Templates.Execute(ctx, Dialect, request)[0]
		if len(result.Wanted) == 0 || round == mostRounds {
			return result
		}
		for _, wanted := range result.Wanted {
			request.Files[wanted] = s.answer(folder, wanted)
		}
	}
}

// answer tells a template of a path, as JSON. It learns nothing of what lies outside the repository.
func (s *state) answer(folder, wanted string) []byte {
	var found lookup
	path := s.Tree.Real(source.Join(folder, wanted))
	switch {
	case wanted == helpersKey:
		// Older releases of helmfile look beside the template, and newer ones beside the helmfile.
		helpers, _ := s.Tree.Glob(filepath.Join(folder, helpersKey))
		if len(helpers) == 0 {
			helpers, _ = s.Tree.Glob(filepath.Join(s.folder, helpersKey))
		}
		for _, helper := range helpers {
			if data, err := s.Tree.Read(helper); err == nil && s.isNear(s.Tree.Real(helper)) {
				found.Text += parse.Text(data)
			}
		}
	case !s.isNear(path) || isUnknown(wanted) || !s.Tree.Exists(path) && s.Tree.IsIgnoredByGit(path):
		found, s.readUnknown = lookup{IsFile: true, Text: deploy.UnknownText}, true
	case s.Tree.IsFolder(path):
		entries, _ := s.Tree.List(path)
		found.IsFolder = true
		for _, each := range entries {
			found.Entries = append(found.Entries, folderEntry{Name: each.Name(), IsDir: each.IsDir()})
		}
	default:
		data, err := s.Tree.Read(path)
		found = lookup{IsFile: err == nil, Text: parse.Text(data)}
	}
	text, _ := json.Marshal(found) // It holds only strings.
	return text
}

// render runs the template that is the text of a file.
func (s *state) render(ctx context.Context, folder, name, text string, release map[string]any) (output string, fault *manifest.Finding) {
	if !strings.Contains(text, "{{") {
		return text, nil
	}
	result := s.execute(ctx, folder, text, release)
	if result.Failure != "" {
		return "", new(s.failure(manifest.Location{File: name, Line: result.Line}, result.Failure, text))
	}
	return result.Texts[0], nil
}

var readsOutside = regexp.MustCompile(`\b(env|requiredEnv|exec|envExec|fetchSecretValue|expandSecretRefs)\b `)

func (s *state) failure(at manifest.Location, why, text string) manifest.Finding {
	finding := manifest.Finding{Rule: ruleRender, Location: at, Message: "helmfile cannot render this for the environment \"" + s.environment + "\": " + deploy.OneLine(why)}
	values, _ := json.Marshal(s.values()) // The value came from JSON.
	switch {
	case !strings.HasPrefix(why, "at <"):
		return finding // It cannot be parsed.
	case len(s.values()) == 0 && strings.Contains(why, "Values"):
		return finding.Doubted(manifest.Doubt{Why: "its values may come from the command line"})
	case s.lacking || s.readUnknown || readsOutside.MatchString(text) || isUnknown(string(values)) && !strings.Contains(why, "map has no entry"):
		return finding.Doubted(unknownDoubt)
	}
	return finding
}

// valuesIn reads a file of values, which is a template if it is named as one.
func (s *state) valuesIn(ctx context.Context, path string, release map[string]any) (layer helm.Layer, ok bool) {
	data, err := s.Tree.Read(path)
	if err != nil {
		s.output.Fail(source.Unreadable(s.Tree.Name(path), err))
		return layer, false
	}
	layer = helm.FileLayer(s.Tree, path, data)
	if filepath.Ext(path) == ".gotmpl" {
		output, fault := s.render(ctx, filepath.Dir(path), s.Tree.Name(path), parse.Text(data), release)
		if fault != nil {
			s.output.Fail(*fault)
			return layer, false
		}
		layer = layer.Rendered(output)
	}
	if isUnknown(layer.Text) {
		layer = layer.WithUnknown(isUnknown)
	}
	return layer, true
}
