package catalog

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/suggest"
)

// Param describes a parameter of a rule.
type Param struct {
	Doc      string
	Type     string
	Required bool
	Enum     []string

	// Format is "regex", or "matcher" for a regex that a leading "!" negates.
	Format string

	// Own marks a parameter that kube-linter's template lacks.
	Own bool
}

// describeParams completes info with the types that the defaults imply.
func describeParams(info map[string]Param, defaults map[string]any) map[string]Param {
	described := map[string]Param{}
	maps.Copy(described, info)
	for name, value := range defaults {
		if param := described[name]; param.Type == "" {
			param.Type = typeOf(value)
			described[name] = param
		}
	}
	return described
}

func typeOf(value any) string {
	switch value := value.(type) {
	case string:
		return "string"
	case bool:
		return "boolean"
	case int, int64:
		return "integer"
	case float64:
		if value == math.Trunc(value) {
			return "integer"
		}
		return "number"
	case []any:
		return "list"
	case map[string]any:
		return "map"
	default:
		return ""
	}
}

// ParamNames lists the rule's parameters in order.
func (r *Rule) ParamNames() []string {
	return slices.Sorted(maps.Keys(r.ParamInfo))
}

// SetParam checks value and gives it to the parameter, whose name may be in any case.
func (r *Rule) SetParam(written string, value any) error {
	names := r.ParamNames()
	index := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, written) })
	if index < 0 {
		return fmt.Errorf("rule %s has no parameter `%s`%s", r.Name, written, suggest.DidYouMean(written, names))
	}
	if value == nil {
		return nil
	}
	if err := r.ParamInfo[names[index]].check(value); err != nil {
		return fmt.Errorf("parameter `%s` %w", names[index], err)
	}
	r.Params[names[index]] = value
	return nil
}

func (p Param) check(value any) error {
	if found := typeOf(value); p.Type != "" && found != p.Type && (p.Type != "number" || found != "integer") {
		return fmt.Errorf("must be of type %s, not %s", p.Type, found)
	}
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for _, item := range items {
		text := fmt.Sprint(item)
		if len(p.Enum) > 0 && !slices.Contains(p.Enum, text) {
			return fmt.Errorf("is `%s`, but must be one of %s", text, strings.Join(p.Enum, ", "))
		}
		if p.Format == "matcher" {
			text = strings.TrimPrefix(text, "!")
		}
		if _, err := regexp.Compile(text); err != nil && p.Format != "" {
			return fmt.Errorf("is not a regular expression: %w", err)
		}
	}
	return nil
}

// CheckRequiredParams fails when a parameter that the rule cannot run without has no value.
func (r *Rule) CheckRequiredParams() error {
	for _, name := range r.ParamNames() {
		if value := r.Params[name]; r.ParamInfo[name].Required && (value == nil || value == "") {
			return fmt.Errorf("rule %s needs the parameter `%s`", r.ID, name)
		}
	}
	return nil
}
