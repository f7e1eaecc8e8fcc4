package topology

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Query picks the objects that --from names.
type Query struct {
	text                         string
	kind, group, namespace, name string
}

// ParseQuery reads KIND/NAME or KIND/NAMESPACE/NAME. KIND is as for kubectl: any case,
// plural or abbreviated, and optionally followed by .GROUP.
func ParseQuery(text string) (*Query, error) {
	parts := strings.Split(text, "/")
	if len(parts) < 2 || len(parts) > 3 || slices.Contains(parts, "") {
		return nil, fmt.Errorf("%q is not KIND/NAME or KIND/NAMESPACE/NAME, such as Deployment/cart", text)
	}
	query := &Query{text: text, name: parts[len(parts)-1]}
	query.kind, query.group, _ = strings.Cut(parts[0], ".")
	if len(parts) == 3 {
		query.namespace = parts[1]
	}
	return query, nil
}

// Matches reports whether the query names ref. A nil query names nothing.
func (q *Query) Matches(ref manifest.Ref) bool {
	return q != nil && ref.Name == q.name && (q.namespace == "" || q.namespace == ref.Namespace) && q.matchesKind(ref)
}

func (q *Query) matchesKind(ref manifest.Ref) bool {
	return (q.group == "" || q.group == ref.Group()) &&
		(kube.NamesKind(q.kind, ref.Kind) || kube.ShortNames[strings.ToLower(q.kind)] == ref.Kind)
}

// Around keeps the nodes that query names, what they lead to and what leads to them.
// Each walk keeps its direction, so a shared ConfigMap does not bring in its other users.
func (g *Graph) Around(query *Query) (*Graph, error) {
	defined := map[string]bool{}
	for _, node := range g.Nodes {
		defined[node.Set] = defined[node.Set] || node.Object != nil && query.Matches(node.Ref)
	}
	var focus []*Node
	for _, node := range g.Nodes {
		// If the set defines a match, a missing or external target of the same name is not meant.
		if node.Focus = query.Matches(node.Ref) && (node.Object != nil || !defined[node.Set]); node.Focus {
			focus = append(focus, node)
		}
	}
	if len(focus) == 0 {
		return nil, fmt.Errorf("no object is %s%s", query.text, g.suggest(query))
	}

	targets, sources := map[*Node][]*Node{}, map[*Node][]*Node{}
	for _, edge := range g.Edges {
		targets[edge.From] = append(targets[edge.From], edge.To)
		sources[edge.To] = append(sources[edge.To], edge.From)
	}
	below, above := reach(focus, targets), reach(focus, sources)
	dropped := func(node *Node) bool { return !below[node] && !above[node] }
	return &Graph{
		Nodes: slices.DeleteFunc(slices.Clone(g.Nodes), dropped),
		Edges: slices.DeleteFunc(slices.Clone(g.Edges), func(edge Edge) bool { return dropped(edge.From) || dropped(edge.To) }),
	}, nil
}

func reach(start []*Node, next map[*Node][]*Node) map[*Node]bool {
	seen := map[*Node]bool{}
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		if node := queue[0]; !seen[node] {
			seen[node] = true
			queue = append(queue, next[node]...)
		}
	}
	return seen
}

// suggest offers the node whose name and kind are nearest to the query's.
func (g *Graph) suggest(query *Query) string {
	const otherKind, tooFar = 2, 4
	var best *Node
	least := tooFar
	for _, node := range g.Nodes {
		distance := levenshtein.ComputeDistance(query.name, node.Name)
		if !query.matchesKind(node.Ref) {
			distance += otherKind
		}
		if distance < least {
			best, least = node, distance
		}
	}
	if best == nil {
		return ""
	}
	parts := []string{best.Kind, best.Name}
	if query.namespace != "" && best.Namespace != "" {
		parts = slices.Insert(parts, 1, best.Namespace)
	}
	return fmt.Sprintf("; did you mean %q?", strings.Join(parts, "/"))
}
