package draw

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
)

// mermaidText writes all but plain characters as entity codes, because a label may
// hold HTML, Markdown, directives and icon names such as fa:fa-bell.
func mermaidText(text string) string {
	var out strings.Builder
	for _, r := range inert.Text(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" -./(),=", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}

func writeMermaid(out *bytes.Buffer, picture Picture) error {
	out.WriteString("flowchart LR\n")
	numbers, groups := map[*topology.Node]int{}, 0
	writeGroups(picture.Graph, groupWriter{
		open: func(indent, title string) {
			groups++
			fmt.Fprintf(out, "%ssubgraph g%d[\"%s\"]\n", indent, groups, mermaidText(title))
		},
		node: func(indent string, node *topology.Node) {
			numbers[node] = len(numbers) + 1
			fmt.Fprintf(out, "%sn%d[\"%s<br>%s\"]", indent, numbers[node], mermaidText(caption(node)), mermaidText(node.Name))
			if class := state(node); class != "" {
				out.WriteString(":::" + class)
			}
			out.WriteByte('\n')
		},
		close: func(indent string) { out.WriteString(indent + "end\n") },
	})
	for _, edge := range picture.Edges {
		arrow := "-->"
		if edge.From.Missing || edge.To.Missing {
			arrow = "-.->"
		}
		fmt.Fprintf(out, "  n%d %s|\"%s\"| n%d\n", numbers[edge.From], arrow, mermaidText(edge.Relation), numbers[edge.To])
	}
	out.WriteString("  classDef missing fill:#ffebe9,stroke:#d1242f,color:#d1242f,stroke-dasharray:4 3\n")
	out.WriteString("  classDef external stroke-dasharray:4 3\n")
	return nil
}
