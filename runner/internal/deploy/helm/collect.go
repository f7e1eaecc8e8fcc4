package helm

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// collect parses the output. CRDs and hooks are applied apart from the rest, and so may repeat its objects.
func (j *rendering) collect(ctx context.Context, response worker.Response) {
	// The output with marks is made only when a finding needs it. Marks break a template whose output
	// another parses, and findings then keep their rendered lines.
	marked := sync.OnceValue(func() []worker.Rendered {
		again, _ := j.ask(context.WithoutCancel(ctx), true)
		return again.Rendered
	})
	needsLacking, given := j.needs(response.Lacking), sync.OnceValue(func() *setters { return j.settersAmong(j.Values) })
	// To a dependency that was fetched, the chart's own defaults are the user's values too.
	withOwn := sync.OnceValue(func() *setters { return j.settersAmong(slices.Concat(j.ownValues(), j.Values)) })
	var outputs []deploy.Output
	for index, rendered := range response.Rendered {
		setters := given
		if j.Loader.Cache.Holds(rendered.File) {
			setters = withOwn
		}
		output := deploy.FromParsed(j.parse(rendered, setters, func() string {
			if again := marked(); len(again) == len(response.Rendered) {
				return again[index].Text
			}
			return ""
		}))
		if needsLacking(j.chart.contents[rendered.File]) {
			output = output.Doubted("the template reads the values of a dependency that is not at hand")
		}
		j.counts[rendered.File] += len(output.Objects())
		outputs = append(outputs, output)
	}
	all := j.withHooksApart(deploy.Join(outputs...))
	if j.Values.isVague() {
		all = all.WithUnknownTexts(deploy.HasVariable)
		for i, finding := range all.Findings {
			if finding.Rule == parse.RuleUnreadable {
				all.Findings[i] = finding.Doubted(vagueDoubt)
			}
		}
	}
	j.output = deploy.Join(j.output, all)
	if !j.SkipCRDs {
		j.collectCRDs(response.CRDs)
	}
}

// collectCRDs parses the files of crds/, which are no templates.
func (j *rendering) collectCRDs(files []worker.Rendered) {
	outputs := []deploy.Output{j.output}
	for _, crd := range files {
		parsed := parse.Manifests(crd.File, []byte(crd.Text))
		asker := j.askerOf(crd.File)
		for _, object := range parsed.Objects {
			object.Fetched = asker
		}
		j.counts[crd.File] = len(parsed.Objects)
		outputs = append(outputs, deploy.FromParsed(parsed))
	}
	j.output = deploy.Join(outputs...)
}

// needs returns a test for the templates that may read the defaults of dependencies, themselves or through a helper.
func (j *rendering) needs(lacking []string) func(template []byte) bool {
	if len(lacking) == 0 {
		return func([]byte) bool { return false }
	}
	keys := make([]string, len(lacking))
	for i, key := range lacking {
		keys[i] = regexp.QuoteMeta(key)
	}
	reads := regexp.MustCompile(`\.Values(\.| +")(` + strings.Join(keys, "|") + `)\b`)
	inHelper := j.chart.Mentions(func(text []byte) bool { return definesHelper.Match(text) && reads.Match(text) })
	return func(template []byte) bool { return reads.Match(template) || inHelper && callsHelper.Match(template) }
}

var (
	definesHelper = regexp.MustCompile(`\{\{-?\s*define `)
	callsHelper   = regexp.MustCompile(`\b(include|template) "`)
)

// parse reads the output of a template, and makes its places those of the template.
func (j *rendering) parse(rendered worker.Rendered, setters func() *setters, marked func() string) parse.Result {
	template := j.chart.contents[rendered.File]
	result := parse.Manifests(rendered.File, []byte(rendered.Text))
	trace := &trace{
		lines: sync.OnceValue(func() []tracedLine { return traceLines(string(template), rendered.Text, marked()) }),
		bytes: sync.OnceValue(func() *parse.Bytes { return parse.NewBytes(template) }),
	}
	asker := j.askerOf(rendered.File)
	for _, object := range result.Objects {
		object.Fetched = asker
		object.Origin = origin{rendered: object.Origin, value: object.Value, trace: trace, setters: setters}
	}
	for i := range result.Findings {
		finding := &result.Findings[i]
		finding.Location = trace.toTemplate(finding.Location)
		for j := range finding.Related {
			finding.Related[j].Location = trace.toTemplate(finding.Related[j].Location)
		}
	}
	return result
}
