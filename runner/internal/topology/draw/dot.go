package draw

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
)

// Graphviz reads backslash escapes and HTML entities inside quoted labels.
var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

var dotStyles = map[string]string{
	"missing":  `, style="rounded,dashed,filled", color="#d1242f", fontcolor="#d1242f", fillcolor="#ffebe9"`,
	"external": `, style="rounded,dashed", fontcolor="#59636e"`,
}

func dotText(text string) string { return dotEscaper.Replace(inert.Text(text)) }

func writeDOT(out *bytes.Buffer, picture Picture) error {
	out.WriteString(`digraph topology {
  graph [rankdir=LR, fontname="Helvetica", labeljust=l, style=rounded, color="#c8d1da"];
  node [shape=box, style="rounded,filled", fillcolor=white, color="#818b98", fontname="Helvetica", fontsize=11];
  edge [color="#818b98", fontcolor="#59636e", fontname="Helvetica", fontsize=9];
`)
	clusters := 0
	writeGroups(picture.Graph, groupWriter{
		open: func(indent, title string) {
			clusters++
			fmt.Fprintf(out, "%ssubgraph cluster_%d {\n%[1]s  label=\"%[3]s\";\n", indent, clusters, dotText(title))
		},
		node: func(indent string, node *topology.Node) {
			fmt.Fprintf(out, "%s\"%s\" [label=\"%s\\n%s\"%s];\n", indent, dotText(node.ID), dotText(caption(node)), dotText(node.Name), dotStyles[state(node)])
		},
		close: func(indent string) { out.WriteString(indent + "}\n") },
	})
	for _, edge := range picture.Edges {
		style := ""
		if edge.From.Missing || edge.To.Missing {
			style = `, style=dashed, color="#d1242f"`
		}
		fmt.Fprintf(out, "  \"%s\" -> \"%s\" [label=\"%s\"%s];\n", dotText(edge.From.ID), dotText(edge.To.ID), dotText(edge.Relation), style)
	}
	out.WriteString("}\n")
	return nil
}
