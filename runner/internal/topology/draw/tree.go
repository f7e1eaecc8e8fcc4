package draw

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
)

// branch is an edge seen from one of its ends.
type branch struct {
	relation string
	node     *topology.Node
}

// treeWriter prints each node's branches once, so shared targets and cycles do not multiply the output.
type treeWriter struct {
	out              *bytes.Buffer
	colour, focused  bool
	targets, sources map[*topology.Node][]branch
	expanded         map[*topology.Node]bool
	// deployers gives the node that deploys each, if any.
	deployers map[*topology.Node]*topology.Node
}

func writeTree(out *bytes.Buffer, picture Picture) error {
	w := &treeWriter{
		out: out, colour: picture.Colour,
		targets: map[*topology.Node][]branch{}, sources: map[*topology.Node][]branch{}, expanded: map[*topology.Node]bool{},
		deployers: map[*topology.Node]*topology.Node{},
	}
	for _, edge := range picture.Edges {
		if edge.Relation == topology.Deploys {
			w.deployers[edge.To] = edge.From
		}
		w.targets[edge.From] = join(w.targets[edge.From], branch{edge.Relation, edge.To})
		w.sources[edge.To] = join(w.sources[edge.To], branch{edge.Relation, edge.From})
	}
	sets := split(picture.Nodes, bySet)
	for _, set := range sets {
		if len(sets) > 1 {
			out.WriteString(w.paint("set "+set[0].Set, color.Bold, color.Underline) + "\n\n")
		}
		focus := slices.DeleteFunc(slices.Clone(set), func(node *topology.Node) bool { return !node.Focus })
		if w.focused = len(focus) > 0; w.focused {
			w.writeAround(focus)
		} else {
			w.writeSet(set)
		}
	}
	out.WriteString(w.paint(summary(picture.Graph), color.Faint) + "\n")
	return nil
}

// join adds a branch, on the line of the last one if that leads to the same node.
func join(branches []branch, next branch) []branch {
	if last := len(branches) - 1; last >= 0 && branches[last].node == next.node {
		branches[last].relation += ", " + next.relation
		return branches
	}
	return append(branches, next)
}

func (w *treeWriter) writeSet(nodes []*topology.Node) {
	roots := w.roots(nodes)
	for _, node := range nodes {
		w.tidyDeployed(node)
	}
	for _, namespace := range split(nodes, byNamespace) {
		var top []branch
		for _, node := range namespace {
			if roots[node] {
				top = append(top, branch{node: node})
			}
		}
		if len(top) == 0 {
			continue
		}
		// The longest chains come first, so that an app reads from its Ingress down and its autoscaler points back to it.
		depths := map[*topology.Node]int{}
		slices.SortStableFunc(top, func(a, b branch) int { return w.depth(b.node, depths) - w.depth(a.node, depths) })
		w.out.WriteString(w.paint(namespaceTitle(namespace[0]), color.Bold) + "\n")
		w.writeBranches("", namespace[0].Namespace, top, w.targets, "→")
		w.out.WriteByte('\n')
	}
}

// tidyDeployed leaves under a deployer only the objects that its others do not lead to, the longest chains first.
func (w *treeWriter) tidyDeployed(deployer *topology.Node) {
	branches, depths, reached := w.targets[deployer], map[*topology.Node]int{}, map[*topology.Node]bool{}
	if !w.deploys(deployer) {
		return
	}
	var reach func(node *topology.Node)
	reach = func(node *topology.Node) {
		for _, next := range w.targets[node] {
			if !reached[next.node] && w.deployers[next.node] == deployer && !w.deploys(next.node) {
				reached[next.node] = true
				reach(next.node)
			}
		}
	}
	slices.SortStableFunc(branches, func(a, b branch) int { return w.depth(b.node, depths) - w.depth(a.node, depths) })
	w.targets[deployer] = slices.DeleteFunc(branches, func(b branch) bool {
		isShown := b.relation == topology.Deploys && reached[b.node]
		if !isShown && w.deployers[b.node] == deployer {
			reach(b.node)
		}
		return isShown
	})
}

func (w *treeWriter) deploys(node *topology.Node) bool {
	return slices.ContainsFunc(w.targets[node], func(b branch) bool { return w.deployers[b.node] == node })
}

// roots are the nodes that nothing leads to, the deployers that nothing deploys, and one node of each cycle that those do not reach.
func (w *treeWriter) roots(nodes []*topology.Node) map[*topology.Node]bool {
	roots, reached := map[*topology.Node]bool{}, map[*topology.Node]int{}
	for _, node := range nodes {
		if len(w.sources[node]) == 0 || w.deployers[node] == nil && w.deploys(node) {
			roots[node] = true
			w.depth(node, reached)
		}
	}
	for _, node := range nodes {
		if reached[node] == 0 && len(w.targets[node]) > 0 {
			roots[node] = true
			w.depth(node, reached)
		}
	}
	return roots
}

// depth counts the nodes on the longest chain from node, and notes it in known for all that it passes.
func (w *treeWriter) depth(node *topology.Node, known map[*topology.Node]int) int {
	if known[node] == 0 {
		known[node] = 1
		longest := 0
		for _, next := range w.targets[node] {
			longest = max(longest, w.depth(next.node, known))
		}
		known[node] += longest
	}
	return known[node]
}

func (w *treeWriter) writeAround(focus []*topology.Node) {
	for _, node := range focus {
		title := w.paint(node.Kind+"/"+node.Name, color.Bold) + w.notes(node, "")
		for _, side := range []struct {
			heading, arrow string
			next           map[*topology.Node][]branch
		}{{"leads to", "→", w.targets}, {"is reached from", "←", w.sources}} {
			if len(side.next[node]) > 0 {
				w.expanded = map[*topology.Node]bool{node: true}
				w.out.WriteString(title + " " + side.heading + "\n")
				w.writeBranches("", node.Namespace, side.next[node], side.next, side.arrow)
				w.out.WriteByte('\n')
			}
		}
		if len(w.targets[node])+len(w.sources[node]) == 0 {
			w.out.WriteString(title + " has no relations\n\n")
		}
	}
}

func (w *treeWriter) writeBranches(indent, namespace string, branches []branch, next map[*topology.Node][]branch, arrow string) {
	for i, b := range branches {
		fork, rail := "├─ ", "│  "
		if i == len(branches)-1 {
			fork, rail = "└─ ", "   "
		}
		lead := indent + fork
		if b.relation != "" {
			lead += b.relation + " " + arrow + " "
		}
		w.out.WriteString(w.paint(lead, color.Faint) + w.paint(b.node.Kind+"/", color.FgCyan) + inert.Text(b.node.Name) + w.notes(b.node, namespace))
		if w.expanded[b.node] && len(next[b.node]) > 0 {
			w.out.WriteString(w.paint(" (see above)", color.Faint) + "\n")
			continue
		}
		// What a deployer applies stands under that one, and not under what depends on it.
		if !w.focused && b.relation != "" && !strings.Contains(b.relation, topology.Deploys) && w.deploys(b.node) {
			w.out.WriteByte('\n')
			continue
		}
		w.out.WriteByte('\n')
		w.expanded[b.node] = true
		w.writeBranches(indent+rail, b.node.Namespace, next[b.node], next, arrow)
	}
}

// notes says where a node is, when that is not its parent's namespace, and whether it is there.
func (w *treeWriter) notes(node *topology.Node, parentNamespace string) string {
	var notes string
	if node.Namespace != parentNamespace && node.Namespace != "" {
		notes = w.paint(" in "+node.Namespace, color.Faint)
	}
	switch {
	case node.Missing:
		notes += w.paint(" (missing)", color.FgRed, color.Bold)
	case node.External:
		notes += w.paint(" (external)", color.Faint)
	}
	return notes
}

func (w *treeWriter) paint(text string, attributes ...color.Attribute) string {
	if !w.colour {
		return inert.Text(text)
	}
	style := color.New(attributes...)
	style.EnableColor()
	return style.Sprint(inert.Text(text))
}

func summary(graph *topology.Graph) string {
	counts := map[string]int{}
	for _, node := range graph.Nodes {
		counts[state(node)]++
	}
	return count(counts[""], "object") + ", " + count(len(graph.Edges), "relation") + ", " + count(counts["missing"], "missing target")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
