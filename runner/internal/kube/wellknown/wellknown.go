// Package wellknown describes the kinds of Flux, Gateway API, cert-manager and the Prometheus operator, for when their CRDs are not at hand.
//
// Linking their Go types would slow every start, so `make wellknown` writes them to a table, which is read as far as it is needed.
// A line holds "group/version Kind" or the name of a struct, a tab, and the types of its fields as JSON.
package wellknown

import (
	_ "embed"
	"encoding/json"
	"maps"
	"path"
	"strings"
	"sync"

	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
)

//go:embed shapes.tsv
var table string

var scalars = map[string]shape.Type{
	"any": shape.Any, "string": shape.String, "bool": shape.Boolean, "int": shape.Integer, "int32": shape.Integer, "number": shape.Number,
	"int-or-string": shape.IntOrString, "quantity": shape.Quantity, "bytes": shape.Bytes, "time": shape.Time, "duration": shape.Duration,
}

// Kinds holds the shapes that have been asked for. It is safe for concurrent use, and ready as it is.
type Kinds struct {
	mutex sync.Mutex
	rows  map[string]string
	nodes map[string]*shape.Node
}

// Shape describes a version of a kind, or is nil for one that is not well known.
func (k *Kinds) Shape(apiVersion, kind string) *shape.Node {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	name := apiVersion + " " + kind
	if _, known := k.index()[name]; !known {
		return nil
	}
	if k.nodes[name] == nil {
		maps.Copy(k.node(name).Fields, shape.Resource().Fields)
	}
	return k.nodes[name]
}

// KindsOf lists the kinds of a group's version.
func KindsOf(apiVersion string) (kinds []string) {
	for line := range strings.Lines(table) {
		if rest, found := strings.CutPrefix(line, apiVersion); found && rest[0] == ' ' {
			kinds = append(kinds, rest[1:strings.IndexByte(rest, '\t')])
		}
	}
	return kinds
}

func (k *Kinds) index() map[string]string {
	if k.rows == nil {
		k.rows, k.nodes = map[string]string{}, map[string]*shape.Node{}
		for line := range strings.Lines(table) {
			name, fields, _ := strings.Cut(line, "\t")
			k.rows[name] = fields
		}
	}
	return k.rows
}

func (k *Kinds) node(name string) *shape.Node {
	if known := k.nodes[name]; known != nil {
		return known
	}
	node := &shape.Node{Type: shape.Object, Custom: true}
	k.nodes[name] = node
	switch scalar, isScalar := scalars[name]; {
	case isScalar:
		node.Type, node.Narrow = scalar, name == "int32"
	case strings.HasPrefix(name, "[]"):
		node.Type, node.Elem = shape.List, k.node(name[len("[]"):])
	case strings.HasPrefix(name, "{}"):
		node.Elem = k.node(name[len("{}"):])
	default:
		var fields map[string]string
		_ = json.Unmarshal([]byte(k.rows[name]), &fields) // A test reads every line.
		node.Name, node.Fields = strings.TrimPrefix(path.Ext(path.Base(name)), "."), make(map[string]*shape.Node, len(fields))
		for field, spelt := range fields {
			node.Fields[field] = k.node(spelt)
		}
	}
	return node
}
