package draw

import "github.com/crosscheck/crosscheck/runner/internal/topology"

// groupWriter is a diagram language's syntax for nested boxes.
type groupWriter struct {
	open  func(indent, title string)
	node  func(indent string, node *topology.Node)
	close func(indent string)
}

// writeGroups puts the nodes in a box per namespace, and those in a box per set when there are several.
func writeGroups(graph *topology.Graph, w groupWriter) {
	const step = "  "
	sets := split(graph.Nodes, bySet)
	for _, set := range sets {
		indent := step
		if len(sets) > 1 {
			w.open(step, "set "+set[0].Set)
			indent += step
		}
		for _, namespace := range split(set, byNamespace) {
			w.open(indent, namespaceTitle(namespace[0]))
			for _, node := range namespace {
				w.node(indent+step, node)
			}
			w.close(indent)
		}
		if len(sets) > 1 {
			w.close(step)
		}
	}
}

// caption is the line above a node's name. It gives the state in words, since colour alone does not reach everyone.
func caption(node *topology.Node) string {
	if state(node) == "" {
		return node.Kind
	}
	return node.Kind + " (" + state(node) + ")"
}
