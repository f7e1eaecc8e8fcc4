package worker

import (
	"context"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"time"

	"helm.sh/helm/v4/pkg/chart/common"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/engine"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/repeatable"
)

// Failure is why the templates gave no output.
type Failure struct {
	// File and Line are where it happened, as far as that is known.
	File    string
	Line    int
	Message string
	// Verbatim is Message with the values that it quotes.
	Verbatim string
	// Unparsed says that a template cannot be parsed, whatever the values and dependencies.
	Unparsed bool
}

// source is a template as the engine gets it, and its name in reports.
type source struct {
	name string
	file *common.File
}

// sources is keyed by Helm's name for a template, such as shop/charts/cache/templates/service.yaml.
type sources map[string]source

// prepare gives the chart and its enabled sub-charts templates that keep to the limits.
func (j *job) prepare(c *chart.Chart, prepared sources) {
	// Aliases of one sub-chart share its files, so each gets copies to edit.
	originals := c.Templates
	c.Templates = make([]*common.File, len(originals))
	for i, file := range originals {
		name, text := path.Join(c.ChartFullPath(), file.Name), string(file.Data)
		if j.Marked && !isPartial(name) {
			text = withMarks(text)
		}
		c.Templates[i] = &common.File{Name: file.Name, Data: []byte(withSteps(name, text))}
		prepared[name] = source{name: j.names[file], file: c.Templates[i]}
	}
	for _, file := range c.Files {
		if text, _ := withStepsInData(string(file.Data)).(string); len(text) > len(file.Data) && !strings.HasPrefix(file.Name, "crds/") {
			file.Data = []byte(text)
		}
	}
	for _, sub := range c.Dependencies() {
		j.prepare(sub, prepared)
	}
}

func isPartial(name string) bool {
	return strings.HasPrefix(path.Base(name), "_")
}

// render goes on without a template that fails while a dependency is lacking, since it may well need that one's helpers or defaults.
// scope makes the values anew, since templates can change them.
func (j *job) render(scope func() (common.Values, error), given map[string]any) {
	prepared, deadline := sources{}, time.Now().Add(longestTrials)
	j.prepare(j.chart, prepared)
	for {
		rendered, started, err := j.execute(scope, prepared)
		if err == nil {
			j.collect(rendered, prepared)
			if j.FindIdle && len(given)+len(j.givenToSubcharts) > 0 {
				j.response.Idle = j.findIdle(given, trials{scope: scope, prepared: prepared, whole: rendered, deadline: deadline})
			}
			return
		}
		failure, outermost := prepared.explain(err)
		failure.Unparsed = !started
		if len(j.response.Lacking) == 0 || failure.Unparsed || outermost == nil || isPartial(outermost.Name) {
			top, _ := scope()
			failure.Verbatim, failure.Message = failure.Message, j.withoutValues(failure.Message, top["Values"], prepared)
			j.response.Failure = failure
			return
		}
		// As a partial it is not executed, and still defines what it did.
		outermost.Name = path.Join(path.Dir(outermost.Name), "_"+path.Base(outermost.Name))
	}
}

func (j *job) execute(scope func() (common.Values, error), prepared sources) (rendered map[string]string, started bool, err error) {
	top, err := scope()
	if err != nil {
		return nil, true, err
	}
	values, _ := top["Values"].(common.Values)
	withStepsInData(map[string]any(values))
	last := ""
	entered := func(name string) {
		started = true
		if name != last {
			last = name
			j.note(prepared[name].name)
		}
	}
	chance := repeatable.Funcs
	if j.Later {
		chance = repeatable.LaterFuncs
	}
	err = withinLimits(chance(j.Namespace+"/"+j.Name+"/"+j.chart.Name()), entered, func(funcs template.FuncMap) (err error) {
		rendered, err = engine.Engine{CustomTemplateFuncs: funcs}.RenderWithContext(context.Background(), j.chart, top)
		return err
	})
	return rendered, started, err
}

func (j *job) collect(rendered map[string]string, prepared sources) {
	for _, name := range slices.Sorted(maps.Keys(rendered)) {
		if !strings.HasSuffix(name, "NOTES.txt") {
			text := separateDocuments(strings.ReplaceAll(rendered[name], stepInData, ""))
			j.response.Rendered = append(j.response.Rendered, Rendered{File: prepared[name].name, Text: text})
		}
	}
}

// separateDocuments allows what Helm does: a document may start on the line of its "---", and its first line may be indented.
func separateDocuments(text string) string {
	var separated strings.Builder
	atStart := true
	for line := range strings.Lines(text) {
		if atStart {
			line = strings.TrimLeft(line, " \t")
		}
		if rest, found := strings.CutPrefix(line, "---"); found {
			separated.WriteString("---\n")
			if atStart, line = true, strings.TrimLeft(rest, " \t\r\n"); line == "" {
				continue
			}
		}
		separated.WriteString(line)
		atStart = atStart && strings.TrimSpace(line) == ""
	}
	return separated.String()
}

var (
	errorPlace = regexp.MustCompile(`([^\s(:"]+/templates/[^:]+):(\d+)(:\d+)?`)
	errorLead  = regexp.MustCompile(`^(execution|parse) error at \(\S+\): `)
)

// explain finds the line that failed in Helm's error, and the template that was being rendered.
func (s sources) explain(err error) (failure *Failure, outermost *common.File) {
	failure = &Failure{}
	message := errorPlace.ReplaceAllStringFunc(err.Error(), func(place string) string {
		match := errorPlace.FindStringSubmatch(place)
		source, known := s[match[1]]
		if !known {
			return place
		}
		if outermost == nil {
			outermost = source.file
		}
		failure.File = source.name
		failure.Line, _ = strconv.Atoi(match[2])
		return source.name + ":" + match[2]
	})
	failure.Message = errorLead.ReplaceAllString(strings.ReplaceAll(message, stepInData, ""), "")
	return failure, outermost
}
