package fix

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
)

// Diff returns the change as a unified diff in UTF-8, with no value of a Secret in any line.
func (f File) Diff() string {
	before, after := newFile(f.before), newFile(f.after)
	old, now := before.asLines(), after.asLines()
	name := inert.Text(f.Name)
	diff, _ := udiff.ToUnifiedDiff("a/"+name, "b/"+name, old, udiff.Lines(old, now), udiff.DefaultContextLines) // The edits are the library's own.
	isPrivate := before.holdsSecrets() || after.holdsSecrets()
	showOld, showNew := before.shower(isPrivate), after.shower(isPrivate)
	for _, hunk := range diff.Hunks {
		oldLine, newLine := hunk.FromLine, hunk.ToLine
		for i, line := range hunk.Lines {
			switch line.Kind {
			case udiff.Insert:
				hunk.Lines[i].Content, newLine = showNew(newLine), newLine+1
			case udiff.Delete:
				hunk.Lines[i].Content, oldLine = showOld(oldLine), oldLine+1
			case udiff.Equal:
				// Before the edit, a misspelt key may have disguised a Secret. After it, the line may have moved out of one.
				shown := showOld(oldLine)
				if shown == withLineFeed(before.line(oldLine)) {
					shown = showNew(newLine)
				}
				hunk.Lines[i].Content, oldLine, newLine = shown, oldLine+1, newLine+1
			}
		}
	}
	return diff.String()
}

// asLines ends each line with a line feed, as a diff needs.
func (f *file) asLines() string {
	var lines strings.Builder
	for number := range f.lineCount() {
		lines.WriteString(withLineFeed(f.line(number + 1)))
	}
	return lines.String()
}

func withLineFeed(line string) string {
	if rest, found := strings.CutSuffix(line, "\r"); found {
		return rest + "\n"
	}
	return line
}

// shower returns a function that gives a line as it may be printed.
func (f *file) shower(isPrivate bool) func(number int) string {
	var public map[int]string
	if isPrivate {
		public = f.publicLines()
	}
	return func(number int) string {
		line := withLineFeed(f.line(number))
		end := lineEndOf(line)
		if line = strings.TrimSuffix(line, end); isPrivate {
			line = masked(line, public[number])
		}
		// A tab is harmless, and a diff that spelt it out would not apply.
		parts := strings.Split(line, "\t")
		for i, part := range parts {
			parts[i] = inert.Text(part)
		}
		return strings.Join(parts, "\t") + end
	}
}
