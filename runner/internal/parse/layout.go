package parse

import (
	"fmt"
	"iter"
	"strings"

	yaml "go.yaml.in/yaml/v3"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Faults reports why the document cannot be read, or else what is wrong with the way it is written.
func (d *Document) Faults() []manifest.Finding {
	if d.err != nil {
		return []manifest.Finding{d.SyntaxFinding()}
	}
	var findings []manifest.Finding
	if d.crowded {
		findings = append(findings, manifest.Finding{
			Rule:     RuleUnreadable,
			Message:  "kubectl allows only a comment on the line of a document separator",
			Remedy:   "Start the document on the next line.",
			Location: d.locateLine(1),
		})
	}
	if d.unseparated {
		key, _, _ := strings.Cut(d.text, ":")
		findings = append(findings, manifest.Finding{
			Rule:     RuleDuplicateKey,
			Message:  fmt.Sprintf("`%s` is repeated: with no `---` above it, this object overwrites the one before", key),
			Remedy:   "Put a `---` line between the two objects.",
			Location: d.locateLine(1),
		})
	}
	if d.repeatsKey {
		findings = append(findings, d.repeatedKeys()...)
	}
	return findings
}

func (d *Document) repeatedKeys() []manifest.Finding {
	var findings []manifest.Finding
	for mapping := range mappings(d.outline().root) {
		first := map[string]*yaml.Node{}
		for index := 0; index < len(mapping.Content); index += 2 {
			key := mapping.Content[index]
			name := keyName(key)
			earlier, repeated := first[name]
			if !repeated || isMerge(key) {
				first[name] = key
				continue
			}
			findings = append(findings, manifest.Finding{
				Rule:     RuleDuplicateKey,
				Message:  fmt.Sprintf("key `%s` is repeated, and silently replaces the earlier one", name),
				Location: d.locateNodes(key, key),
				Related:  []manifest.Related{{Message: "first written here", Location: d.locateNodes(earlier, earlier)}},
			})
		}
	}
	return findings
}

// mappings yields every map written at or below node, without following aliases.
func mappings(node *yaml.Node) iter.Seq[*yaml.Node] {
	return func(yield func(*yaml.Node) bool) {
		var visit func(*yaml.Node) bool
		visit = func(node *yaml.Node) bool {
			if node.Kind == yaml.MappingNode && !yield(node) {
				return false
			}
			for _, child := range node.Content {
				if !visit(child) {
					return false
				}
			}
			return true
		}
		if node != nil {
			visit(node)
		}
	}
}
