package deploy

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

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
