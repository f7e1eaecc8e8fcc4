// Package inert keeps text from manifests from acting on whatever displays it.
package inert

import (
	"strconv"
	"strings"
	"unicode"
)

// Text writes control characters, line breaks and direction overrides as Go escapes.
func Text(text string) string {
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

// Lines is Text for a message of several lines, each of which after the first gets the prefix.
func Lines(text, prefix string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for index, line := range lines {
		lines[index] = Text(strings.ReplaceAll(line, "\t", "  "))
	}
	return strings.Join(lines, "\n"+prefix)
}

func isActive(char rune) bool {
	return !unicode.IsGraphic(char)
}
