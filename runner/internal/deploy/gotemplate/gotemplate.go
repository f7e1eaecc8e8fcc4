// Package gotemplate executes the Go templates of deployers. A template can loop or grow without end, so it runs in the sandbox.
package gotemplate

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"time"

	"github.com/gosimple/slug"
	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/repeatable"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
)

// Dialect is one tool's kind of template.
type Dialect struct {
	Name string
	// Left and Right are the delimiters, if they are not the usual ones.
	Left, Right string
	// Prepare returns the functions and the dot for one execution. It is called in the sandbox.
	Prepare func(call *Call) (funcs template.FuncMap, dot any)
}

// Request asks for each text to be executed with each of the data.
type Request struct {
	Texts []string
	// Data holds JSON.
	Data [][]byte
	// Options are those of text/template.
	Options []string
	// Files is all that the functions can read.
	Files map[string][]byte
}

// Call is one execution.
type Call struct {
	Data  []byte
	Files map[string][]byte
	// Wanted collects the files that a function asked for in vain.
	Wanted []string
}

// Result is what one of the data gave.
type Result struct {
	// Texts stops before the one that failed, if one did.
	Texts   []string
	Failure string
	// Line is where in that text it failed, or 0.
	Line   int
	Wanted []string
}

// Job is the dialect's, for the sandbox to serve.
func (d Dialect) Job() sandbox.Job[Request, []Result] {
	return sandbox.Job[Request, []Result]{Name: d.Name, Memory: 512 << 20, Time: 15 * time.Second, Run: func(request Request, _ func(string)) []Result {
		results := make([]Result, len(request.Data))
		for i, data := range request.Data {
			results[i] = d.execute(request, &Call{Data: data, Files: request.Files})
		}
		return results
	}}
}

const templateName = "text"

var failedAt = regexp.MustCompile(`^template: ` + templateName + `:(\d+)(:\d+)?: (executing "[^"]*" )?`)

func (d Dialect) execute(request Request, call *Call) (result Result) {
	funcs, dot := d.Prepare(call)
	repeatable.Replace(funcs, string(call.Data))
	base := template.New(templateName).Delims(d.Left, d.Right).Funcs(funcs).Option(request.Options...)
	for _, text := range request.Texts {
		var output strings.Builder
		parsed, err := base.New(templateName).Parse(text)
		if err == nil {
			err = parsed.Execute(&output, dot)
		}
		if err != nil {
			result.Failure = failedAt.ReplaceAllString(err.Error(), "")
			if match := failedAt.FindStringSubmatch(err.Error()); match != nil {
				result.Line, _ = strconv.Atoi(match[1])
			}
			break
		}
		result.Texts = append(result.Texts, output.String())
	}
	result.Wanted = call.Wanted
	return result
}

// Runner does each request once. It is safe for concurrent use.
type Runner struct {
	Sandbox *sandbox.Pool

	// done is keyed by the digest of a request.
	done parallel.Memo[[sha256.Size]byte, []Result]
}

// Execute returns a result for each of the data. A limit that is passed is the failure of all.
func (r *Runner) Execute(ctx context.Context, dialect Dialect, request Request) []Result {
	if len(request.Data) == 0 {
		return nil
	}
	text, _ := json.Marshal([]any{dialect.Name, request}) // It holds only strings and bytes.
	return r.done.Get(sha256.Sum256(text), func() []Result {
		results, err := dialect.Job().Do(ctx, r.Sandbox, request)
		if err != nil {
			return slices.Repeat([]Result{{Failure: err.Error()}}, len(request.Data))
		}
		return results
	})
}

// Slug makes text fit for a name, cut to length at the end of a word if byWord is set. The library is set up
// through its variables, which is safe in the sandbox, where one template runs at a time.
func Slug(text string, length int, byWord bool) string {
	slug.MaxLength, slug.EnableSmartTruncate = length, byWord
	return slug.Make(text)
}

// ToYAML is the function toYaml of the tools whose result keeps its last line end.
func ToYAML(value any) (string, error) {
	text, err := yaml.Marshal(value)
	return string(text), err
}
