package parse

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	yaml "go.yaml.in/yaml/v3"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var (
	numberedError  = regexp.MustCompile(`^yaml: line (\d+): (.*)`)
	unknownAnchor  = regexp.MustCompile(`unknown anchor '(.*)' referenced`)
	tabIndent      = regexp.MustCompile(`^[ -]*\t`)
	templateStart  = regexp.MustCompile(`^[^#"']*\{[{%]`)
	controlChar    = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f]`)
	noBreakSpacing = regexp.MustCompile(`^[ -]*([\w./-]+:)?\x{a0}`)
	notANumber     = regexp.MustCompile(`(?i)\.(inf|nan)\b`)

	// The library counts the lines of these errors from 0, and of the others from 1.
	grammarError = regexp.MustCompile(`^did not find expected (key|'-' indicator|node content|',' or|<document start>)`)
)

const templateRemedy = "Quote the value if the braces are text. If the file is a template, render it and pipe the result to `runner test -`, or ignore its path."

// SyntaxFinding explains why the document cannot be read. It never repeats the library's
// quotations from the document, which may be a Secret.
func (d *Document) SyntaxFinding() manifest.Finding {
	finding := func(line int, message, remedy string) manifest.Finding {
		return manifest.Finding{Rule: RuleUnreadable, Message: message, Remedy: remedy, Location: d.locateLine(line)}
	}
	text := d.err.Error()
	if errors.Is(d.err, errHugeDocument) || errors.Is(d.err, errHugeFile) {
		return manifest.Finding{Rule: RuleUnreadable, Message: text, Remedy: "Split it into smaller files.", Location: d.place(1, 1)}
	}
	anchor := unknownAnchor.FindStringSubmatch(text)
	switch {
	case errors.Is(d.err, errTooDeep), strings.Contains(text, "exceeded max depth"):
		return finding(1, errTooDeep.Error(), "Flatten the document.")
	case strings.Contains(text, "excessive aliasing"), strings.Contains(text, "contains itself"):
		return finding(1, "the document's aliases expand past the YAML library's limit", "Use fewer aliases of aliases.")
	case strings.Contains(d.text, "\x00"):
		return finding(1, "the text holds NUL bytes: it is binary, or UTF-16 with no byte order mark", "Save the file as UTF-8.")
	case errors.Is(d.err, errNoBreak), d.firstLine(noBreakSpacing) > 0:
		return finding(d.firstLine(noBreakSpacing), errNoBreak.Error(), "Replace them with plain spaces. They come with text that is copied from a web page.")
	case strings.Contains(text, "control characters"):
		return finding(d.firstLine(controlChar), "YAML allows no control characters", "Remove the character, or write it as an escape in double quotes.")
	case errors.Is(d.err, errNotJSON):
		return finding(d.firstLine(notANumber), text, "Quote the value.")
	case anchor != nil:
		alias := regexp.MustCompile(regexp.QuoteMeta("*" + anchor[1]))
		return finding(d.firstLine(alias), "an alias names no anchor of this document", "Define the anchor above, in the same document, or quote a value that starts with `*`.")
	case errors.Is(d.err, errNullKey), strings.Contains(text, "invalid map key"):
		line := d.oddKeyLine()
		if d.lineMatches(line, templateStart) {
			return finding(line, "an unquoted {{ }} is read as a map with a map for its key, which cannot become JSON", templateRemedy)
		}
		return finding(line, "a key is a map, a list or null, which cannot become JSON", "Quote the key.")
	}
	line, problem := splitLineNumber(text)
	if template := d.firstLine(templateStart); template > 0 && template <= line {
		return finding(template, "the document is not valid YAML, and seems to be an unrendered template: "+problem, templateRemedy)
	}
	if d.lineMatches(line, tabIndent) {
		return finding(line, "the line is indented with a tab, which YAML does not allow", "Indent with spaces.")
	}
	if startsLikeJSON(d.text) {
		return finding(line, "the document is not valid JSON or YAML: "+problem, "Check the commas, quotes and brackets here and on the line above.")
	}
	return finding(line, "the document is not valid YAML: "+problem, "Check the indentation here and on the line above, and quote values that hold `: ` or start with a symbol.")
}

func splitLineNumber(text string) (line int, problem string) {
	match := numberedError.FindStringSubmatch(text)
	if match == nil {
		problem, _, _ = strings.Cut(strings.TrimPrefix(text, "yaml: "), " `")
		return 1, problem
	}
	line, _ = strconv.Atoi(match[1])
	switch {
	case grammarError.MatchString(match[2]):
		line++
	case match[2] == "could not find expected ':'":
		// The parser notices only when it reaches the next line.
		line--
	}
	return line, match[2]
}

// firstLine returns the number of the first line that matches, or 0.
func (d *Document) firstLine(pattern *regexp.Regexp) int {
	for index, line := range d.outline().lines {
		if pattern.MatchString(line) {
			return index + 1
		}
	}
	return 0
}

func (d *Document) lineMatches(number int, pattern *regexp.Regexp) bool {
	lines := d.outline().lines
	return number >= 1 && number <= len(lines) && pattern.MatchString(lines[number-1])
}

// oddKeyLine returns the line of the first key that is no string, number or boolean.
func (d *Document) oddKeyLine() int {
	for mapping := range mappings(d.outline().root) {
		for index := 0; index < len(mapping.Content); index += 2 {
			if key := resolveAlias(mapping.Content[index]); key.Kind != yaml.ScalarNode || key.Tag == "!!null" {
				return mapping.Content[index].Line
			}
		}
	}
	return d.firstLine(templateStart)
}
