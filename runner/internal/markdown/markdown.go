// Package markdown writes GitHub's Markdown, in which text from manifests stays text: no link, image, HTML or mention comes of it.
package markdown

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
)

// MaxSize is in bytes, and within GitHub's limit of 65,536 characters for a comment. It leaves room for a pipeline's own few lines.
const MaxSize = 64_000

// maxInline is the most characters that one name or message gets.
const maxInline = 1000

func shorten(text string) string {
	if chars := []rune(text); len(chars) > maxInline {
		return string(chars[:maxInline]) + "…"
	}
	return text
}

// fence returns more backticks than any run in text has, and at least least.
func fence(text string, least int) string {
	run := 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// Code returns text as a code span.
func Code(text string) string {
	text = inert.Text(shorten(text))
	marks := fence(text, 1)
	if len(marks) > 1 || text == "" {
		text = " " + text + " "
	}
	return marks + text + marks
}

var (
	word      = regexp.MustCompile("(?:`[^`]+`|\\S)+")
	plainWord = regexp.MustCompile(`^\(?[\pL\pN]+(['-]\pL+)*[,.;:?)]*$`)
	quoted    = regexp.MustCompile("^(\\(?)(?:`([^`]+)`|([^`]+?))([,.;:?)]*)$")
)

// Prose returns a sentence on one line, with a code span for all that is not a plain word. Escaping
// would not do, since GitHub finds mentions and addresses in the text that results.
func Prose(text string) string {
	words := word.FindAllString(shorten(text), -1)
	for i, found := range words {
		if plainWord.MatchString(found) {
			continue
		}
		if parts := quoted.FindStringSubmatch(found); parts != nil {
			words[i] = parts[1] + Code(parts[2]+parts[3]) + parts[4]
		} else {
			words[i] = Code(found)
		}
	}
	return strings.Join(words, " ")
}

// Block returns lines, which must be inert, as a fenced block.
func Block(language, lines string) string {
	marks := fence(lines, 3)
	return marks + language + "\n" + strings.TrimRight(lines, "\n") + "\n" + marks + "\n"
}

// Fit joins a head, as many whole parts as MaxSize allows, and a foot. leftOut says, with a %d, how many parts were not.
func Fit(head string, parts []string, leftOut, foot string) string {
	var page strings.Builder
	page.WriteString(head)
	for i, part := range parts {
		if page.Len()+len(part)+len(leftOut)+len(foot)+len("\n4294967296\n\n") > MaxSize {
			fmt.Fprintf(&page, "\n"+leftOut+"\n\n", len(parts)-i)
			break
		}
		page.WriteString(part)
	}
	return page.String() + foot
}
