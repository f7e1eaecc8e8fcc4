package argocd

import (
	"context"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/gotemplate"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Dialect is that of an ApplicationSet with goTemplate.
var Dialect = gotemplate.Dialect{Name: "application-set", Prepare: func(call *gotemplate.Call) (template.FuncMap, any) {
	var params map[string]any
	_ = json.Unmarshal(call.Data, &params) // We wrote it.
	funcs := sprig.TxtFuncMap()
	maps.DeleteFunc(funcs, func(name string, _ any) bool { return name == "env" || name == "expandenv" || name == "getHostByName" })
	maps.Copy(funcs, template.FuncMap{"normalize": normalize, "slugify": slugify, "toYaml": toYAML, "fromYaml": fromYAML[map[string]any], "fromYamlArray": fromYAML[[]any]})
	return funcs, params
}}

var notInName = regexp.MustCompile(`[^-a-z0-9.]`)

func normalize(text string) string {
	const longest = 253
	name := notInName.ReplaceAllString(strings.ToLower(text), "-")
	return strings.Trim(name[:min(len(name), longest)], "-.")
}

// slugify takes the text last, after a length and whether to cut at a word, both optional.
func slugify(args ...any) string {
	length, byWord, text := 50, true, ""
	for _, arg := range args {
		switch arg := arg.(type) {
		case int:
			length = arg
		case bool:
			byWord = arg
		case string:
			text = arg
		}
	}
	return gotemplate.Slug(normalize(text), length, byWord)
}

func toYAML(value any) (string, error) {
	text, err := gotemplate.ToYAML(value)
	return strings.TrimSuffix(text, "\n"), err
}

func fromYAML[Value any](text string) (value Value, err error) {
	err = yaml.Unmarshal([]byte(text), &value)
	return value, err
}

// params fill a template once. They are nested for goTemplate, and otherwise strings under dotted keys.
type params = map[string]any

// failure is why Argo CD makes nothing of a field of an ApplicationSet.
type failure struct {
	at      manifest.Path
	message string
}

func (f *failure) Error() string { return f.message }

// fill returns value, which stands at a path of the ApplicationSet, once for each of rows, with its keys and strings filled in.
func (g *generation) fill(ctx context.Context, value any, at manifest.Path, rows []params) ([]any, error) {
	var texts []string
	manifest.MapTexts(value, func(text string) string {
		if strings.Contains(text, "{{") && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
		return text
	})
	slices.Sort(texts)
	filled := make([]any, len(rows))
	for i, result := range g.execute(ctx, texts, rows) {
		if result.Failure != "" {
			if paths := manifest.PathsOf(value, func(text string) bool { return text == texts[len(result.Texts)] }); len(paths) > 0 {
				at = at.Child(paths[0]...)
			}
			return nil, &failure{at, "the template fails: " + deploy.OneLine(result.Failure)}
		}
		filled[i] = manifest.MapTexts(value, func(text string) string {
			if position, found := slices.BinarySearch(texts, text); found {
				return result.Texts[position]
			}
			return text
		})
	}
	return filled, nil
}

var tag = regexp.MustCompile(`(?s)\{\{.*?\}\}`)

func (g *generation) execute(ctx context.Context, texts []string, rows []params) []gotemplate.Result {
	if g.isGo && len(texts) > 0 {
		request := gotemplate.Request{Texts: texts}
		for _, option := range manifest.Texts(g.site.Owner.Value, "spec", "goTemplateOptions") {
			// text/template panics on an option that it does not know.
			if slices.Contains([]string{"missingkey=error", "missingkey=zero"}, option) {
				request.Options = []string{option}
			}
		}
		for _, row := range rows {
			data, _ := json.Marshal(row) // The value came from JSON.
			request.Data = append(request.Data, data)
		}
		return g.Templates.Execute(ctx, Dialect, request)
	}
	results := make([]gotemplate.Result, len(rows))
	for i, row := range rows {
		for _, text := range texts {
			results[i].Texts = append(results[i].Texts, tag.ReplaceAllStringFunc(text, func(written string) string {
				if value, found := row[strings.TrimSpace(written[2:len(written)-2])].(string); found {
					return value
				}
				return written
			}))
		}
	}
	return results
}
