package mutate

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Schemas is a server's OpenAPI v2 document. It tells of the fields that no seed has.
type Schemas struct {
	Definitions map[string]*schema
}

type schema struct {
	Ref                  string `json:"$ref"`
	Type                 any
	Properties           map[string]*schema
	Items                *schema
	AdditionalProperties *schema
	Kinds                []struct{ Group, Version, Kind string } `json:"x-kubernetes-group-version-kind"`
}

// byKind indexes the schemas by apiVersion and kind.
func (s Schemas) byKind() map[[2]any]*schema {
	index := map[[2]any]*schema{}
	for _, definition := range s.Definitions {
		for _, each := range definition.Kinds {
			index[[2]any{strings.TrimPrefix(each.Group+"/"+each.Version, "/"), each.Kind}] = definition
		}
	}
	return index
}

// resolve follows a reference. An unknown schema is an empty one.
func (s Schemas) resolve(node *schema) *schema {
	if node != nil && node.Ref != "" {
		node = s.Definitions[strings.TrimPrefix(node.Ref, "#/definitions/")]
	}
	if node == nil {
		return &schema{}
	}
	return node
}

// addField sets a field that the schema allows beside this one.
func addField(g *Generator, root object, at path) bool {
	node := g.schemas.resolve(g.kinds[[2]any{root["apiVersion"], root["kind"]}])
	for _, step := range at.parent() {
		if key, isKey := step.(string); isKey {
			node = g.schemas.resolve(node.Properties[key])
		} else {
			node = g.schemas.resolve(node.Items)
		}
	}
	parent, isObject := get(root, at.parent()).(object)
	missing := slices.DeleteFunc(slices.Sorted(maps.Keys(node.Properties)), func(key string) bool { return parent[key] != nil })
	if !isObject || len(missing) == 0 {
		return false
	}
	key := pick(g, missing)
	parent[key] = g.invent(key, node.Properties[key])
	return true
}

// invent makes a small value of a schema's type, or takes one from a field of the same name.
func (g *Generator) invent(key string, node *schema) any {
	if seen := g.values[bareName(path{key})]; len(seen) > 0 && g.chance(30) {
		return clone(pick(g, seen))
	}
	switch node = g.schemas.resolve(node); node.Type {
	case "boolean":
		return g.chance(70)
	case "integer", "number":
		return json.Number(pick(g, []string{"-1", "0", "1", "100000"}))
	case "array":
		if g.chance(20) {
			return []any{}
		}
		return []any{g.invent("", node.Items)}
	case "object":
		fields := object{}
		for _, name := range slices.Sorted(maps.Keys(node.Properties)) {
			if g.chance(min(50, 150/len(node.Properties))) {
				fields[name] = g.invent(name, node.Properties[name])
			}
		}
		if node.AdditionalProperties != nil && g.chance(80) {
			fields[pick(g, []string{"cpu", "a b"})] = g.invent("", node.AdditionalProperties)
		}
		return fields
	default:
		return pick(g, []string{"", "", "a", "1", "A b", "2024-02-29T01:00:00Z"})
	}
}
