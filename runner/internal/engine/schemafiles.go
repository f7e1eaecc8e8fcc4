package engine

import (
	"errors"
	"net/url"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/util"
)

var errSchemaFile = errors.New("a JSON schema may not refer to a file: put what it refers to into the schema itself")

// OPA's capabilities stop a JSON schema from reading the network, but not from reading a file:// reference.
// There is no option for that, so the two builtins are wrapped in OPA's global table.
func init() {
	for builtin, position := range map[*ast.Builtin]int{ast.JSONSchemaVerify: 0, ast.JSONMatchSchema: 1} {
		original := topdown.GetBuiltin(builtin.Name)
		topdown.RegisterBuiltinFunc(builtin.Name, func(call topdown.BuiltinContext, operands []*ast.Term, yield func(*ast.Term) error) error {
			schema, _ := ast.JSON(operands[position].Value) // The builtin itself reports a value that is not a schema.
			if text, isText := schema.(string); isText {
				_ = util.UnmarshalJSON([]byte(text), &schema)
			}
			if refersToFile(schema) {
				return topdown.Halt{Err: errSchemaFile}
			}
			return original(call, operands, yield)
		})
	}
}

// refersToFile also checks ids, since a relative reference is resolved against them.
func refersToFile(schema any) bool {
	switch schema := schema.(type) {
	case []any:
		return slices.ContainsFunc(schema, refersToFile)
	case map[string]any:
		for key, value := range schema {
			if text, isText := value.(string); isText && slices.Contains([]string{"$ref", "$id", "id", "$schema"}, key) {
				if address, err := url.Parse(text); err == nil && address.Scheme == "file" {
					return true
				}
			} else if refersToFile(value) {
				return true
			}
		}
	}
	return false
}
