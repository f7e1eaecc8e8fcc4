package markdown_test

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/markdown"
)

func TestProse(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"a pod's port (TCP), well-known.":  "a pod's port (TCP), well-known.",
		"did you mean `a b`?":              "did you mean `a b`?",
		`no Service "cart"; see a.b/c.`:    "no Service `\"cart\"`; see `a.b/c`.",
		"@team #1 www.example.com :smile:": "`@team` `#1` `www.example.com` `:smile`:",
		"<img src=x> ![a](b) *c*":          "`<img` `src=x>` `![a](b`) `*c*`",
		"a`b \\` @c `":                     "`` a`b \\` `` `@c` `` ` ``",
		"one\n\n# two\x1b":                 "one `#` `two\\x1b`",
	} {
		if got := markdown.Prose(text); got != want {
			t.Errorf("%q gives %q, not %q", text, got, want)
		}
	}
}

func TestBlockOutlastsFencesInIt(t *testing.T) {
	t.Parallel()
	if got, want := markdown.Block("diff", " ````\n"), "`````diff\n ````\n`````\n"; got != want {
		t.Errorf("got %q, not %q", got, want)
	}
}

func TestFitKeepsWholeParts(t *testing.T) {
	t.Parallel()
	part := strings.Repeat("x", markdown.MaxSize/3)
	if got := markdown.Fit("head", []string{part, part, part, "y"}, "%d more", "foot"); got != "head"+part+part+"\n2 more\n\nfoot" {
		t.Errorf("the page ends in %q", got[len(got)-20:])
	}
}
