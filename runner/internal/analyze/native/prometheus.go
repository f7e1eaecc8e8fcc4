package native

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/promql/parser"

	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// Prometheus' own validator of rules would link its whole query engine, so its templates are described here.
const (
	alertVariables = "{{$labels := .}}{{$externalLabels := .}}{{$externalURL := .}}{{$value := .}}"
	alertFunctions = "args externalURL first graphLink humanize humanize1024 humanizeDuration humanizePercentage humanizeTimestamp label match now " +
		"parseDuration pathPrefix query reReplaceAll safeHtml sortByLabel stripDomain stripPort strvalue tableLink title toDuration toLower " +
		"toTime toUpper urlQueryEscape value"
)

// prometheusRules refuses what the Prometheus operator's webhook does, with every optional feature switched on.
func prometheusRules(set *manifest.Set, objects []*manifest.Object) []manifest.Finding {
	if len(objects) == 0 {
		return nil
	}
	functions := template.FuncMap{}
	for name := range strings.FieldsSeq(alertFunctions) {
		functions[name] = fmt.Sprint
	}
	promQL := parser.NewParser(parser.Options{
		EnableExperimentalFunctions: true, ExperimentalDurationExpr: true, EnableExtendedRangeSelectors: true, EnableBinopFillModifiers: true,
	})
	var dialect []manifest.Doubt
	if slices.ContainsFunc(set.Objects, isOfVictoriaMetrics) {
		dialect = []manifest.Doubt{{Why: "VictoriaMetrics may be what reads it, and accepts more"}}
	}
	return slices.Concat(parallel.Map(objects, func(object *manifest.Object) []manifest.Finding {
		file := ruleFile{object: object, promQL: promQL, functions: functions}
		file.checkGroups()
		for i := range file.findings {
			file.findings[i].Doubts = dialect
		}
		return file.findings
	})...)
}

func isOfVictoriaMetrics(object *manifest.Object) bool {
	return object.Group() == "operator.victoriametrics.com" || strings.Contains(object.Name, "victoria-metrics")
}

// ruleFile is the work on one PrometheusRule.
type ruleFile struct {
	object    *manifest.Object
	promQL    parser.Parser
	functions template.FuncMap
	findings  []manifest.Finding
}

func (f *ruleFile) refuse(at manifest.Path, format string, args ...any) {
	f.findings = append(f.findings, manifest.Finding{Object: f.object, Path: at, Message: fmt.Sprintf(format, args...)})
}

func (f *ruleFile) text(at manifest.Path) string {
	if value := at.Lookup(f.object.Decoded); value != nil {
		return fmt.Sprint(value)
	}
	return ""
}

func (f *ruleFile) checkGroups() {
	named := map[string]bool{}
	for i, group := range manifest.List(f.object.Decoded, "spec", "groups") {
		at := manifest.Path{"spec", "groups", i}
		name := f.text(at.Child("name"))
		if name == "" {
			f.refuse(at.Child("name"), "the group has no name")
		} else if named[name] {
			f.refuse(at.Child("name"), "an earlier group is also called %s", hint.Literal(name))
		}
		named[name] = true
		f.duration(at, "interval")
		f.duration(at, "query_offset")
		f.checkLabels(at)
		for j := range manifest.List(group, "rules") {
			f.checkRule(at.Child("rules", j))
		}
	}
}

func (f *ruleFile) duration(parent manifest.Path, key string) model.Duration {
	written := f.text(parent.Child(key))
	parsed, err := model.ParseDuration(written)
	if err != nil && written != "" {
		f.refuse(parent.Child(key), "`%s` must be a duration such as 30s, 5m or 1h30m, not %s", key, hint.Literal(written))
	}
	return parsed
}

func (f *ruleFile) checkLabels(parent manifest.Path) {
	if at := parent.Child("labels", model.MetricNameLabel); at.Lookup(f.object.Decoded) != nil {
		f.refuse(at, "a rule cannot set the label `%s`", model.MetricNameLabel)
	}
}

func (f *ruleFile) checkRule(at manifest.Path) {
	record, alert := f.text(at.Child("record")), f.text(at.Child("alert"))
	switch {
	case record == "" && alert == "":
		f.refuse(at.Child("alert"), "the rule needs `alert` or `record`")
	case record != "" && alert != "":
		f.refuse(at.Child("record"), "the rule has both `alert` and `record`")
	case strings.ContainsAny(record, "{}"):
		f.refuse(at.Child("record"), "`record` is the name of a metric, and cannot have braces")
	}
	f.checkExpression(at.Child("expr"))
	f.checkLabels(at)
	for _, key := range []string{"for", "keep_firing_for", "annotations"} {
		isSet := len(manifest.Map(f.object.Decoded, at.Child(key)...)) > 0 || key != "annotations" && f.duration(at, key) != 0
		if isSet && record != "" && alert == "" {
			f.refuse(at.Child(key), "a recording rule cannot have `%s`", key)
		}
	}
	if alert != "" {
		f.checkTemplates(at.Child("labels"))
		f.checkTemplates(at.Child("annotations"))
	}
}

func (f *ruleFile) checkExpression(at manifest.Path) {
	expression := f.text(at)
	if expression == "" {
		f.refuse(at, "the rule has no `expr`")
		return
	}
	if _, err := f.promQL.ParseExpr(expression); err != nil {
		if all, ok := errors.AsType[parser.ParseErrors](err); ok && len(all) > 0 {
			before := expression[:min(max(int(all[0].PositionRange.Start), 0), len(expression))]
			err = fmt.Errorf("%w, at line %d, column %d of it", all[0].Err, strings.Count(before, "\n")+1, len(before)-strings.LastIndex(before, "\n"))
		}
		f.refuse(at, "the expression is not PromQL: %v", err)
	}
}

func (f *ruleFile) checkTemplates(at manifest.Path) {
	for _, key := range slices.Sorted(maps.Keys(manifest.Map(f.object.Decoded, at...))) {
		text := f.text(at.Child(key))
		if !strings.Contains(text, "{{") {
			continue
		}
		if _, err := template.New("").Funcs(f.functions).Parse(alertVariables + text); err != nil {
			f.refuse(at.Child(key), "the template of %s does not parse: %s", hint.Subject(at.Child(key)), regexp.MustCompile(`^template: :\d+: `).ReplaceAllString(err.Error(), ""))
		}
	}
}
