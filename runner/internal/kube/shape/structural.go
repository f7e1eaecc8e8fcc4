package shape

import (
	"maps"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

var openAPITypes = map[string]Type{
	"": Object, "object": Object, "array": List, "string": String, "boolean": Boolean, "integer": Integer, "number": Number,
}

// FromCRD describes a custom resource. A field is unknown in it exactly when the server would prune it.
func FromCRD(schema *structural.Structural) *Node {
	root := *schema
	root.XEmbeddedResource = true
	return fromSchema(&root, false)
}

// A list that preserves unknown fields passes that on to its items, as open.
func fromSchema(schema *structural.Structural, open bool) *Node {
	if schema == nil {
		return undescribed(open)
	}
	node := &Node{
		Type:         openAPITypes[schema.Type],
		Untyped:      schema.Type == "",
		Open:         open || schema.XPreserveUnknownFields,
		Custom:       true,
		Default:      schema.Default.Object,
		Descriptions: func() map[string]string { return map[string]string{"": schema.Description} },
	}
	if limits := schema.ValueValidation; limits != nil {
		node.Required = limits.Required
		for _, allowed := range limits.Enum {
			node.Enum = append(node.Enum, allowed.Object)
		}
	}
	switch {
	case schema.XIntOrString:
		node.Type, node.Untyped = IntOrString, false
	case node.Type == List:
		node.Elem = fromSchema(schema.Items, node.Open)
	case node.Type == Object:
		addProperties(node, schema)
	}
	return node
}

func addProperties(node *Node, schema *structural.Structural) {
	node.Fields = make(map[string]*Node, len(schema.Properties))
	for name, property := range schema.Properties {
		node.Fields[name] = fromSchema(&property, false)
	}
	if schema.XEmbeddedResource {
		maps.Copy(node.Fields, resourceFields())
	}
	if schema.AdditionalProperties != nil {
		node.Elem = fromSchema(schema.AdditionalProperties.Structural, false)
	}
}

// undescribed is a value without a schema, as under `additionalProperties: true`.
// It may be anything, but unless it is open, every key inside it is pruned.
func undescribed(open bool) *Node {
	node := &Node{Type: Object, Untyped: true, Open: open, Custom: true}
	node.AsList = &Node{Type: List, Elem: node, Custom: true}
	return node
}
