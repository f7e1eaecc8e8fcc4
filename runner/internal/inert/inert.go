// Package inert keeps text from manifests from acting on whatever displays it.
package inert

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Text writes control characters, line breaks and direction overrides as Go escapes.
// It also escapes one character of anything that a CI system would obey as a command.
func Text(text string) string {
	text = withoutCommands(text, `\x23`)
	if rest := strings.TrimLeftFunc(text, unicode.IsSpace); strings.HasPrefix(rest, "::") {
		text = text[:len(text)-len(rest)] + `\x3a` + rest[1:] // GitHub obeys a line that starts with "::".
	}
	if !strings.ContainsFunc(text, isActive) {
		return text
	}
	var escaped strings.Builder
	for _, char := range text {
		if isActive(char) {
			escaped.WriteString(strings.Trim(strconv.QuoteRuneToASCII(char), "'"))
		} else {
			escaped.WriteRune(char)
		}
	}
	return escaped.String()
}

// command matches what GitHub Actions, Azure Pipelines and TeamCity obey anywhere in a line of a log.
var command = regexp.MustCompile(`##((?i:vso|teamcity)?\[)`)

func withoutCommands(text, escapedHash string) string {
	if !strings.Contains(text, "##") {
		return text
	}
	return command.ReplaceAllString(text, "#"+escapedHash+"$1")
}

// Lines is Text for a message of several lines, each of which after the first gets the prefix.
func Lines(text, prefix string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for index, line := range lines {
		lines[index] = Text(strings.ReplaceAll(line, "\t", "  "))
	}
	return strings.Join(lines, "\n"+prefix)
}

// JSON escapes the active characters and commands that encoding/json leaves as they are. The values stay the same.
func JSON(data []byte) []byte {
	if bytes.Contains(data, []byte("##")) {
		data = []byte(withoutCommands(string(data), `\u0023`))
	}
	unescaped := func(char rune) bool { return char >= unicode.MaxASCII && isActive(char) }
	if !bytes.ContainsFunc(data, unescaped) {
		return data
	}
	var escaped []byte
	for _, char := range string(data) {
		if !unescaped(char) {
			escaped = utf8.AppendRune(escaped, char)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, char) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return escaped
}

func isActive(char rune) bool {
	return !unicode.IsGraphic(char)
}
