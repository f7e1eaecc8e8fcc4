package draw

import (
	"bytes"
	"encoding/json"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
)

type jsonGraph struct {
	Version int        `json:"version"`
	Nodes   []jsonNode `json:"nodes"`
	Edges   []jsonEdge `json:"edges"`
}

type jsonNode struct {
	ID string `json:"id"`
	manifest.Ref
	Missing  bool               `json:"missing"`
	External bool               `json:"external,omitempty"`
	Focus    bool               `json:"focus,omitempty"`
	Set      string             `json:"set"`
	Location *manifest.Location `json:"location,omitempty"`
}

type jsonEdge struct {
	From     string             `json:"from"`
	To       string             `json:"to"`
	Relation string             `json:"relation"`
	Path     string             `json:"path,omitempty"`
	Location *manifest.Location `json:"location,omitempty"`
}

func writeJSON(out *bytes.Buffer, picture Picture) error {
	text, err := json.MarshalIndent(toJSON(picture.Graph), "", "  ")
	out.Write(append(inert.JSON(text), '\n'))
	return err
}

func toJSON(graph *topology.Graph) jsonGraph {
	result := jsonGraph{Version: 1, Nodes: make([]jsonNode, len(graph.Nodes)), Edges: make([]jsonEdge, len(graph.Edges))}
	for i, node := range graph.Nodes {
		result.Nodes[i] = jsonNode{
			ID: node.ID, Ref: node.Ref, Set: node.Set,
			Missing: node.Missing, External: node.External, Focus: node.Focus,
			Location: locate(node.Object, nil),
		}
	}
	for i, edge := range graph.Edges {
		result.Edges[i] = jsonEdge{From: edge.From.ID, To: edge.To.ID, Relation: edge.Relation, Path: edge.Path.String()}
		if len(edge.Path) > 0 {
			result.Edges[i].Location = locate(edge.Source, edge.Path)
		}
	}
	return result
}
