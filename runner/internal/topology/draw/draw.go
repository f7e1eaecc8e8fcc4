// Package draw writes a graph in each of the formats of `runner topology`.
package draw

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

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

	// Color allows terminal colours.
	Color bool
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

// Named finds a format.
func Named(name string) (Format, error) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return Format{}, fmt.Errorf("unknown format %q: use one of %s", name, strings.Join(Names(), ", "))
	}
	return formats[i], nil
}

// Render gives the whole output.
func (f Format) Render(picture Picture) ([]byte, error) {
	var out bytes.Buffer
	if err := f.write(&out, picture); err != nil {
		return nil, fmt.Errorf("writing %s: %w", f.Name, err)
	}
	return out.Bytes(), nil
}

// visible spells out control and direction characters, which could otherwise rewrite a terminal's line.
func visible(text string) string {
	var out strings.Builder
	for _, r := range text {
		if strconv.IsPrint(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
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
