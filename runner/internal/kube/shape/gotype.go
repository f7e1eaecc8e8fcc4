package shape

import (
	"maps"
	"path"
	"reflect"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsv1beta1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/crosscheck/crosscheck/runner/internal/kube/history"
)

var (
	finished sync.Map // reflect.Type to *Node, readable without the lock
	building sync.Mutex
	started  = map[reflect.Type]*Node{}
)

// Of describes what the API server's JSON decoder accepts for a Go type.
func Of(goType reflect.Type) *Node {
	if node, ok := finished.Load(goType); ok {
		return node.(*Node)
	}
	building.Lock()
	defer building.Unlock()
	node := build(goType)
	finished.Store(goType, node)
	return node
}

// Resource describes what every object has, whatever its kind, and leaves the rest open.
func Resource() *Node {
	return &Node{Type: Object, Open: true, Custom: true, Fields: resourceFields()}
}

func resourceFields() map[string]*Node {
	return Of(reflect.TypeFor[metav1.PartialObjectMetadata]()).Fields
}

func build(goType reflect.Type) *Node {
	if goType.Kind() == reflect.Pointer {
		return build(goType.Elem())
	}
	if node := started[goType]; node != nil {
		return node
	}
	node := &Node{}
	started[goType] = node
	if describeUnmarshaler(node, goType) {
		return node
	}
	switch goType.Kind() {
	case reflect.Struct:
		node.Type, node.Name, node.Fields = Object, goType.Name(), map[string]*Node{}
		node.Descriptions = func() map[string]string { return descriptions(goType) }
		group, version := path.Split(goType.PkgPath())
		node.History = history.FieldsOf(path.Base(group) + "/" + version + "." + goType.Name())
		addFields(node, goType)
	case reflect.Map:
		node.Type, node.Elem = Object, build(goType.Elem())
	case reflect.Slice:
		node.Type, node.Elem = List, build(goType.Elem())
	case reflect.String:
		node.Type = String
	case reflect.Bool:
		node.Type = Boolean
	case reflect.Int32:
		node.Type, node.Narrow = Integer, true
	case reflect.Int, reflect.Int64:
		node.Type = Integer
	case reflect.Float32, reflect.Float64:
		node.Type = Number
	}
	return node
}

// describeUnmarshaler covers the types that read their own JSON.
func describeUnmarshaler(node *Node, goType reflect.Type) bool {
	switch reflect.Zero(goType).Interface().(type) {
	case resource.Quantity:
		node.Type = Quantity
	case intstr.IntOrString:
		node.Type, node.Narrow = IntOrString, true
	case []byte:
		node.Type = Bytes
	case metav1.Time:
		node.Type = Time
	case metav1.MicroTime:
		node.Type = MicroTime
	case metav1.Duration:
		node.Type = Duration
	case runtime.RawExtension, metav1.FieldsV1, apiextensionsv1.JSON, apiextensionsv1beta1.JSON:
		node.Type = Any
	case apiextensionsv1.JSONSchemaPropsOrArray, apiextensionsv1.JSONSchemaPropsOrBool, apiextensionsv1.JSONSchemaPropsOrStringArray,
		apiextensionsv1beta1.JSONSchemaPropsOrArray, apiextensionsv1beta1.JSONSchemaPropsOrBool, apiextensionsv1beta1.JSONSchemaPropsOrStringArray:
		// These hand a nested schema to a decoder that is not strict.
		nested, _ := goType.FieldByName("Schema")
		node.Type, node.Untyped, node.Lenient, node.Fields = Object, true, true, build(nested.Type).Fields
	default:
		return false
	}
	return true
}

func addFields(node *Node, goType reflect.Type) {
	for field := range goType.Fields() {
		switch name := jsonName(field); {
		case name == "" && field.Anonymous:
			addFields(node, pointee(field.Type))
		case name == "-" || !field.IsExported():
		case name == "":
			node.Fields[field.Name] = build(field.Type)
		default:
			node.Fields[name] = build(field.Type)
		}
	}
}

func descriptions(goType reflect.Type) map[string]string {
	all := map[string]string{}
	for field := range goType.Fields() {
		if field.Anonymous && jsonName(field) == "" {
			maps.Copy(all, descriptions(pointee(field.Type)))
		}
	}
	if documented, ok := reflect.New(goType).Interface().(interface{ SwaggerDoc() map[string]string }); ok {
		maps.Copy(all, documented.SwaggerDoc())
	}
	return all
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

func pointee(goType reflect.Type) reflect.Type {
	if goType.Kind() == reflect.Pointer {
		return goType.Elem()
	}
	return goType
}
