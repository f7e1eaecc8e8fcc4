package infer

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

	placeholderDoubt = manifest.Doubt{Why: "it seems to be a placeholder, which something may fill before it is applied"}
)

// HasPlaceholder reports whether text holds something that is meant to be replaced.
func HasPlaceholder(text string) bool {
	return strings.ContainsAny(text, "$_<") && anyPlaceholder.MatchString(text)
}

// PlaceholderDoubts doubts a finding about a field that holds a placeholder, unless its deployer is known, and so what fills it.
func PlaceholderDoubts(finding *manifest.Finding) []manifest.Doubt {
	if finding.Object == nil || finding.Object.Delivery.Claimed {
		return nil
	}
	var texts []string
	if len(finding.Path) > 0 {
		texts = append(texts, manifest.Text(finding.Path[len(finding.Path)-1]))
	}
	value := finding.Path.Lookup(finding.Object.Value)
	// A bad key is reported at the key or at its map, and a selector as a whole.
	for key, field := range manifest.Map(value) {
		if texts = append(texts, key); finding.Reference != nil {
			texts = append(texts, manifest.Text(field))
		}
	}
	if slices.ContainsFunc(append(texts, manifest.Text(value)), HasPlaceholder) {
		return []manifest.Doubt{placeholderDoubt}
	}
	return nil
}

// withPlaceholderDoubts doubts the syntax errors of a file that would have none once its placeholders were filled.
func withPlaceholderDoubts(name string, parsed parse.Result) parse.Result {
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
			parsed.Findings[i] = finding.Doubted(placeholderDoubt)
		}
	}
	return parsed
}
