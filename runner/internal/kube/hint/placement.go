package hint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// What it costs to move a field by one level. The cheapest place within the budget is suggested.
const (
	costOut         = 2
	costIntoPresent = 2
	costIntoAbsent  = 3
	sameParentBonus = 3

	// A map or list that fits a place is better evidence than a scalar that does.
	scalarBudget    = 4
	compositeBudget = 6
)

// Steps that stand for an item or a name that the author has to choose.
const (
	anyItem = -1
	anyName = "<name>"
)

type place struct {
	path manifest.Path
	node *shape.Node
	cost int
	// rivalled says that another place is as near.
	rivalled bool
}

type search struct {
	Document
	from  manifest.Path
	key   string
	value any
	best  place
	// costs has that of each place that would suit the value, vacant or not.
	costs map[string]int
}

// nearestPlace looks around path for an object that has a vacant field of that name.
func (d Document) nearestPlace(path manifest.Path) (place, bool) {
	s := search{Document: d, from: path[:len(path)-1], key: path[len(path)-1].(string), value: path.Lookup(d.Value), costs: map[string]int{}}
	s.best.cost = scalarBudget + 1
	if isComposite(s.value) {
		s.best.cost = compositeBudget + 1
	}
	cost := 0
	for depth := len(s.from); depth >= 0 && cost <= s.best.cost; depth-- {
		if node := d.Node.At(path[:depth]); node != nil && len(node.Fields) > 0 {
			s.visit(place{path: path[:depth], node: node, cost: cost})
			cost += costOut
		}
	}
	for other, cost := range s.costs {
		s.best.rivalled = s.best.rivalled || cost <= s.best.cost && other != s.best.path.String()
	}
	return s.best, s.best.node != nil
}

func (s *search) visit(at place) {
	if at.cost-sameParentBonus > s.best.cost {
		return
	}
	value := at.path.Lookup(s.Value)
	if at.node.Type == shape.List || at.node.IsMap() {
		if len(at.node.Elem.Fields) > 0 {
			s.visit(place{path: at.path.Child(onlyMember(at.node, value)), node: at.node.Elem, cost: at.cost})
		}
		return
	}
	present, _ := value.(map[string]any)
	if field := at.node.Fields[s.key]; field != nil {
		cost := at.cost
		if len(at.path) > 0 && len(s.from) > 0 && Subject(at.path) == Subject(s.from) {
			cost -= sameParentBonus
		}
		if path := at.path.Child(s.key); cost <= s.best.cost && s.Fits(field, s.value) {
			if s.costs[path.String()] = cost; cost < s.best.cost && present[s.key] == nil {
				s.best = place{path: path, node: field, cost: cost}
			}
		}
	}
	for _, name := range at.node.FieldNames() {
		next := place{path: at.path.Child(name), node: at.node.Fields[name], cost: at.cost + costIntoAbsent}
		if _, written := present[name]; written {
			next.cost = at.cost + costIntoPresent
		}
		// Nobody means to write a field that the server fills in, or that only a running pod can be given.
		if !slices.Contains([]string{"status", "managedFields", "ephemeralContainers"}, name) && (next.node.Type == shape.Object || next.node.Type == shape.List) {
			s.visit(next)
		}
	}
}

// onlyMember is the step into a list or map that has one member, and otherwise stands for any.
func onlyMember(node *shape.Node, value any) any {
	if node.Type == shape.List {
		if items, _ := value.([]any); len(items) == 1 {
			return 0
		}
		return anyItem
	}
	if entries, _ := value.(map[string]any); len(entries) == 1 {
		for name := range entries {
			return name
		}
	}
	return anyName
}

func (d Document) misplaced(to place, from manifest.Path) Suggestion {
	spelt := strings.ReplaceAll(d.Base.Child(to.path...).String(), "[-1]", "[]")
	suggestion := Suggestion{Text: fmt.Sprintf("it belongs at `%s`", spelt), Misplaced: true}
	switch fromParent, toParent := from[:len(from)-1], to.path[:len(to.path)-1]; {
	case fromParent.Within(toParent):
		suggestion.Text = "it is indented too deep, and belongs at `" + spelt + "`"
	case toParent.Within(fromParent):
		suggestion.Text = "it belongs further in, at `" + spelt + "`"
	}

	present := 0
	for present < len(to.path)-1 && to.path[:present+1].Lookup(d.Value) != nil {
		present++
	}
	suggestion.Meant = to.path[:present+1]
	definite := !slices.Contains(to.path, any(anyItem)) && !slices.Contains(to.path, any(anyName))
	// To make up a parent for a mere scalar could make up a conflict too, such as a second volume source.
	_, isLeftEmpty := manifest.Map(d.Value, to.path[:present]...)[manifest.Text(to.path[present])]
	sure := present == len(to.path)-1 || present == len(to.path)-2 && isLeftEmpty || isComposite(from.Lookup(d.Value)) || slices.Contains(to.path, "matchLabels")
	if definite && sure {
		suggestion.MoveTo, suggestion.Node = to.path, to.node
		// A list that has slipped to the left takes in the items that followed it.
		suggestion.Certain = !to.rivalled && !slices.ContainsFunc(manifest.List(d.Value, from...), func(item any) bool { return !d.Fits(to.node.Elem, item) })
	}
	return suggestion
}

func isComposite(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		return len(value) > 0
	case []any:
		return len(value) > 0
	}
	return false
}
