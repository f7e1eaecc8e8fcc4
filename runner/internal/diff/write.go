package diff

import (
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/markdown"
)

func count(sets ...Set) (words string, total int) {
	counts := map[Verb]int{}
	for _, set := range sets {
		for _, change := range set.Changes {
			counts[change.Verb]++
			total++
		}
	}
	return fmt.Sprintf("%d added, %d changed, %d removed", counts[Added], counts[Changed], counts[Removed]), total
}

var lineColours = map[byte]color.Attribute{'+': color.FgGreen, '-': color.FgRed, '@': color.FgCyan}

// WriteText writes the diff for a terminal, without its notes.
func (d *Diff) WriteText(out io.Writer, colour bool) error {
	var text strings.Builder
	write := func(line string, attribute color.Attribute) {
		if brush := color.New(attribute); colour && attribute != color.Reset {
			brush.EnableColor()
			line = brush.Sprint(line)
		}
		text.WriteString(line + "\n")
	}
	for _, set := range d.Sets {
		words, _ := count(set)
		write("set "+inert.Text(set.Name)+": "+words+"\n", color.Bold)
		for _, change := range set.Changes {
			write(string(change.Verb)+" "+inert.Text(change.String()), color.Bold)
			for _, line := range change.Lines {
				write(line, lineColours[line[0]])
			}
			text.WriteString("\n")
		}
	}
	words, _ := count(d.Sets...)
	write(fmt.Sprintf("Since %s: %s.", inert.Text(d.Base), words), color.Bold)
	_, err := io.WriteString(out, text.String())
	return err
}

// WriteMarkdown writes a pull request's comment. Where that would be too long it shortens the longest objects first.
func (d *Diff) WriteMarkdown(out io.Writer) error {
	const mostNotes, leastRoom = 5, 100
	words, total := count(d.Sets...)
	head := fmt.Sprintf("## Rendered change: %s\n\nCompared with %s.\n", words, markdown.Code(d.Base))
	foot := ""
	for i, note := range d.Notes {
		// The last ones sum the others up.
		if i >= len(d.Notes)-mostNotes {
			foot += "\nNote: " + markdown.Prose(note) + "\n"
		}
	}
	var parts []string
	for room, size := markdown.MaxSize, markdown.MaxSize; size >= markdown.MaxSize-len(head+foot)-leastRoom && room >= leastRoom/2; room /= 2 {
		parts, size = make([]string, 0, total), 0
		for _, set := range d.Sets {
			words, _ := count(set)
			heading := fmt.Sprintf("\n### %s: %s\n", markdown.Code(set.Name), words)
			for _, change := range set.Changes {
				part := heading + change.markdown(room)
				parts, size, heading = append(parts, part), size+len(part), ""
			}
		}
	}
	_, err := io.WriteString(out, markdown.Fit(head, parts, "**%d more objects do not fit here.** Run `runner diff` to see them all.", foot))
	return err
}

// markdown shows as many lines as fit in room bytes. A whole object is folded away.
func (c Change) markdown(room int) string {
	shown := 0
	for ; shown < len(c.Lines) && len(c.Lines[shown]) < room; shown++ {
		room -= len(c.Lines[shown]) + len("\n")
	}
	heading, block := fmt.Sprintf("\n**%s** %s", c.Verb, markdown.Code(c.String())), ""
	if shown < len(c.Lines) {
		heading += fmt.Sprintf(" (%d lines are left out)", len(c.Lines)-shown)
	}
	if shown > 0 {
		block = "\n" + markdown.Block("diff", strings.Join(c.Lines[:shown], "\n"))
	}
	if shown > 0 && c.Verb != Changed {
		block = "\n<details><summary>YAML</summary>\n" + block + "\n</details>\n"
	}
	return heading + "\n" + block
}
