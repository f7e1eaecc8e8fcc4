package deploy

import (
	"encoding/base64"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// UnknownText stands for a value that only the cluster, a program or a secret store has.
const UnknownText = "${unknown}"

// HasVariable reports whether text holds UnknownText, or a variable that was left as it is written.
func HasVariable(text string) bool {
	return strings.Contains(text, "${")
}

// IsUnfilled reports whether text holds a variable or a template's action, so that its final form is not known.
func IsUnfilled(text string) bool {
	return HasVariable(text) || strings.Contains(text, "{{")
}

// WithUnknownTexts returns the object with the strings that isUnknown picks listed as unknown.
func WithUnknownTexts(object *manifest.Object, isUnknown func(string) bool) *manifest.Object {
	if paths := manifest.PathsOf(object.Value, isUnknown); len(paths) > 0 {
		object = object.WithUnknown(paths...)
	}
	return withUnknownData(object, isUnknown)
}

// withUnknownData puts base64 in place of a Secret's unknown values, so that it keeps their keys when it is decoded.
func withUnknownData(object *manifest.Object, isUnknown func(string) bool) *manifest.Object {
	if !object.IsSecret() {
		return object
	}
	data := manifest.Map(object.Value, "data")
	for _, name := range slices.Sorted(maps.Keys(data)) {
		value, _ := data[name].(string)
		if decoded, _ := base64.StdEncoding.DecodeString(value); isUnknown(value) || isUnknown(string(decoded)) {
			path := manifest.Path{"data", name}
			object = object.With(path, base64.StdEncoding.EncodeToString([]byte(UnknownText))).WithUnknown(path)
		}
	}
	return object
}

// WithUnknownTexts returns the output with the strings that isUnknown picks listed as unknown.
func (o Output) WithUnknownTexts(isUnknown func(string) bool) Output {
	return o.Map(func(object *manifest.Object) *manifest.Object { return WithUnknownTexts(object, isUnknown) }).Blurred()
}

// Blurred returns the output with a note of the objects that others may find by a name or label that is unknown.
func (o Output) Blurred() Output {
	for _, object := range o.Objects() {
		for _, path := range object.Unknown {
			isNamed := path.Within(manifest.Path{"metadata", "name"}) || path.Within(manifest.Path{"metadata", "namespace"})
			if isNamed || slices.Contains(path, "labels") || slices.Contains(path, "selector") {
				o.Blur(manifest.AnyNamespace)
			}
		}
	}
	return o
}

// placeholder matches what envsubst, sed or a person is meant to replace. {{ }} is not among them, since it is
// far more often a template that was never rendered.
const placeholder = `\$\{[A-Za-z_][^{}\n]*\}|\$[A-Z][A-Z0-9_]+\b|__[A-Za-z][\w-]*__|<[A-Za-z][^<>\n]*>`

var (
	anyPlaceholder  = regexp.MustCompile(placeholder)
	linePlaceholder = regexp.MustCompile(`(?m)^[ \t]*(` + placeholder + `)[ \t]*$`)

	// PlaceholderDoubt is for a fault that filling in a placeholder would mend.
	PlaceholderDoubt = manifest.Doubt{Why: "it seems to be a placeholder, which something may fill before it is applied"}
)

// HasPlaceholder reports whether text holds something that is meant to be replaced.
func HasPlaceholder(text string) bool {
	return strings.ContainsAny(text, "$_<") && anyPlaceholder.MatchString(text)
}

// GlobOf returns a glob for what text may become once it is filled in.
func GlobOf(text string) string {
	if pattern := anyPlaceholder.ReplaceAllString(text, "*"); pattern != text && !strings.ContainsAny(pattern, `[]{}\?`) {
		return pattern
	}
	return "*"
}

// WithPlaceholderDoubts doubts the syntax errors of a file that would have none once its placeholders were filled.
func WithPlaceholderDoubts(name string, parsed parse.Result) parse.Result {
	isUnreadable := func(finding manifest.Finding) bool { return finding.Rule == parse.RuleUnreadable }
	if !slices.ContainsFunc(parsed.Findings, isUnreadable) || !HasPlaceholder(parsed.Text) {
		return parsed
	}
	filled := anyPlaceholder.ReplaceAllString(linePlaceholder.ReplaceAllString(parsed.Text, ""), "x")
	if slices.ContainsFunc(parse.Manifests(name, []byte(filled)).Findings, isUnreadable) {
		return parsed
	}
	parsed.Findings = slices.Clone(parsed.Findings)
	for i, finding := range parsed.Findings {
		if isUnreadable(finding) {
			parsed.Findings[i] = finding.Doubted(PlaceholderDoubt)
		}
	}
	return parsed
}
