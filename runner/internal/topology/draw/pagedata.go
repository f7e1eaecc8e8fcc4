package draw

import (
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
)

// pageData is the JSON format, and what only the page shows.
type pageData struct {
	jsonGraph
	Title      string            `json:"title"`
	ShortNames map[string]string `json:"shortNames"`

	// Findings and Units go by node id.
	Findings map[string][]pageFinding `json:"findings"`
	Units    map[string]string        `json:"units"`
	Unread   []pageFinding            `json:"unread"`
	Gaps     []pageGap                `json:"gaps"`
}

type pageFinding struct {
	Rule     string            `json:"rule"`
	Severity manifest.Severity `json:"severity"`
	Message  string            `json:"message"`
	Remedy   string            `json:"remedy"`
	Location manifest.Location `json:"location"`
	// Target is the id of the node that a broken reference leads to.
	Target string `json:"target,omitempty"`
}

type pageGap struct {
	Kind     manifest.GapKind  `json:"kind"`
	What     string            `json:"what"`
	Location manifest.Location `json:"location"`
	Sets     []string          `json:"sets"`
	// Nodes holds the ids of the objects that ask for it.
	Nodes []string `json:"nodes"`
}

func toPageData(picture Picture) pageData {
	data := pageData{
		jsonGraph: toJSON(picture.Graph), Title: picture.Title, ShortNames: kube.ShortNames,
		Findings: map[string][]pageFinding{}, Units: map[string]string{}, Unread: []pageFinding{}, Gaps: []pageGap{},
	}
	for _, finding := range picture.Unread {
		data.Unread = append(data.Unread, toPageFinding(finding))
	}
	named, stated := nodesByName{}, map[*manifest.Object][]topology.Edge{}
	for _, node := range picture.Nodes {
		if state(node) == "" {
			key := nameInSet{node.Set, node.Kind, topology.RefOf(node.Object).Name}
			named[key], data.Units[node.ID] = append(named[key], node), node.Object.Delivery.Unit
		}
	}
	for _, edge := range picture.Edges {
		stated[edge.Source] = append(stated[edge.Source], edge)
	}
	for _, finding := range picture.Findings {
		for _, node := range named.about(finding) {
			shown := toPageFinding(finding)
			shown.Target = targetOf(finding, node, stated[node.Object])
			data.Findings[node.ID] = append(data.Findings[node.ID], shown)
		}
	}
	for _, gap := range picture.Gaps {
		shown := pageGap{Kind: gap.Kind, What: gap.What, Location: gap.Location, Sets: append([]string{}, gap.Sets...), Nodes: []string{}}
		for _, node := range named.about(gap.Finding) {
			shown.Nodes = append(shown.Nodes, node.ID)
		}
		data.Gaps = append(data.Gaps, shown)
	}
	return data
}

func toPageFinding(finding manifest.Finding) pageFinding {
	return pageFinding{Rule: finding.Rule, Severity: finding.Severity, Message: finding.Text(), Remedy: finding.Remedy, Location: finding.Location}
}

type nameInSet struct{ set, kind, name string }

type nodesByName map[nameInSet][]*topology.Node

// about returns a finding's node in each of its sets. The finding holds the object of only one set, whose copies in the others may be in other namespaces.
func (n nodesByName) about(finding manifest.Finding) (found []*topology.Node) {
	if finding.Object == nil {
		return nil
	}
	ref := topology.RefOf(finding.Object)
	for _, set := range finding.Sets {
		nodes := n[nameInSet{set, ref.Kind, ref.Name}]
		for _, isIt := range []func(*topology.Node) bool{
			func(node *topology.Node) bool { return node.Object == finding.Object },
			func(node *topology.Node) bool { return node.Identity() == ref.Identity() },
			func(node *topology.Node) bool { return *locate(node.Object, finding.Path) == finding.Location },
		} {
			if i := slices.IndexFunc(nodes, isIt); i >= 0 {
				found = append(found, nodes[i])
				break
			}
		}
	}
	return found
}

// targetOf finds, among the edges that a node states, the one that a finding is about. An edge knows only the first field that states it.
func targetOf(finding manifest.Finding, node *topology.Node, edges []topology.Edge) string {
	for _, edge := range edges {
		reference := finding.Reference
		byName := reference != nil && reference.Kind == edge.To.Kind && reference.Name == edge.To.Name
		byField := len(edge.Path) > 0 && finding.Path.Within(edge.Path) && (edge.To.Missing || reference != nil && reference.Name == "")
		if edge.From == node && (byName || byField) {
			return edge.To.ID
		}
	}
	return ""
}
