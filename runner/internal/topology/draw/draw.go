// Package draw writes a graph in each of the formats of `runner topology`.
package draw

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
)

// Picture is a graph and what the formats show beside it.
type Picture struct {
	*topology.Graph

	// Title names the input.
	Title string

	// Findings are located, and shown by the formats that have ShowsFindings.
	Findings []manifest.Finding

	// Unread tells of the input that could not be loaded, and so is not in the graph.
	Unread []manifest.Finding

	// Gaps tell of what a cluster would get beside the graph.
	Gaps []manifest.Gap

	// Colour allows terminal colours.
	Colour bool
}

// Format is one way to write a picture.
type Format struct {
	Name string

	// ShowsFindings says that the objects have to be judged first.
	ShowsFindings bool

	write func(*bytes.Buffer, Picture) error
}

var formats = []Format{
	{Name: "tree", write: writeTree},
	{Name: "json", write: writeJSON},
	{Name: "dot", write: writeDOT},
	{Name: "mermaid", write: writeMermaid},
	{Name: "html", write: writeHTML, ShowsFindings: true},
}

// Names lists the formats, the default first.
func Names() []string {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = format.Name
	}
	return names
}

// Named gives the format of that name, or else the default.
func Named(name string) Format {
	return formats[max(slices.Index(Names(), name), 0)]
}

// Write writes the whole picture, or nothing.
func (f Format) Write(out io.Writer, picture Picture) error {
	var text bytes.Buffer
	if err := f.write(&text, picture); err != nil {
		return fmt.Errorf("drawing %s: %w", f.Name, err)
	}
	_, err := text.WriteTo(out)
	return err
}

// split cuts nodes into runs with one key. The graph's order makes these its sets and namespaces.
func split(nodes []*topology.Node, key func(*topology.Node) string) [][]*topology.Node {
	var runs [][]*topology.Node
	start := 0
	for i := range nodes {
		if i+1 == len(nodes) || key(nodes[i+1]) != key(nodes[i]) {
			runs = append(runs, nodes[start:i+1])
			start = i + 1
		}
	}
	return runs
}

func bySet(node *topology.Node) string       { return node.Set }
func byNamespace(node *topology.Node) string { return node.Namespace }

func namespaceTitle(node *topology.Node) string {
	if node.Namespace == "" {
		return "cluster-scoped"
	}
	return "namespace " + node.Namespace
}

// state is "missing", "external" or empty.
func state(node *topology.Node) string {
	switch {
	case node.Missing:
		return "missing"
	case node.External:
		return "external"
	}
	return ""
}

// locate gives the place of a field, or nil when no manifest has it.
func locate(object *manifest.Object, path manifest.Path) *manifest.Location {
	if object == nil || object.Origin == nil {
		return nil
	}
	location := object.Origin.Locate(path)
	return &location
}
