// Package defaults gives an object the form in which the API server holds it: with its defaults, without the zero
// values that Go omits, and with quantities in their canonical spelling. It is worth computing only on demand.
//
// Nothing that differs from one create to the next is filled in: no uid, time, cluster IP, node port or Job selector.
package defaults

import (
	"reflect"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Of returns a new value: what a stock server of Kubernetes 1.minor, with no admission plugins, stores for an object
// that the schema stage has decoded. A custom resource gets the defaults of its CRD, and one without a schema none.
func Of(object *manifest.Object, minor int) map[string]any {
	if typed := Typed(object, minor); typed != nil {
		Prepare(typed, minor)
		return Value(typed)
	}
	var value map[string]any
	if object.Schema != nil {
		value = object.Schema.Defaulted(object)
	} else {
		value = runtime.DeepCopyJSON(object.Decoded)
	}
	var metadata metav1.ObjectMeta
	if runtime.DefaultUnstructuredConverter.FromUnstructured(manifest.Map(value, "metadata"), &metadata) == nil {
		metadata.Namespace = object.Namespace
		clearServerFields(&metadata)
		value["metadata"] = Value(&metadata)
	}
	return value
}

// Typed returns a built-in object as mutating admission gets it, with the defaults that decoding gives.
// It is nil for other objects.
func Typed(object *manifest.Object, minor int) metav1.Object {
	kind := builtin.Find(object.GroupKind())
	if kind == nil {
		return nil
	}
	goType := kind.GoType(object.Version())
	if goType == nil {
		return nil
	}
	typed, isObject := reflect.New(goType).Interface().(metav1.Object)
	if !isObject || runtime.DefaultUnstructuredConverter.FromUnstructured(object.Decoded, typed) != nil {
		return nil
	}
	typed.SetNamespace(object.Namespace)
	clearServerFields(typed)
	// Only a Node is created with a status.
	if status := reflect.ValueOf(typed).Elem().FieldByName("Status"); status.IsValid() && object.Kind != "Node" {
		status.SetZero()
	}
	Apply(typed, minor)
	return typed
}

// clearServerFields removes what a copy from a cluster has, and the server sets anew.
func clearServerFields(object metav1.Object) {
	object.SetUID("")
	object.SetResourceVersion("")
	object.SetGeneration(0)
	object.SetSelfLink("")
	object.SetCreationTimestamp(metav1.Time{})
	object.SetDeletionTimestamp(nil)
	object.SetDeletionGracePeriodSeconds(nil)
	object.SetManagedFields(nil)
}

// Apply fills in the defaults that decoding gives, at every depth of a pointer to an API type.
func Apply(typed any, minor int) {
	walk(reflect.ValueOf(typed), func(part any) {
		setPodDefaults(part, minor)
		setVolumeDefaults(part)
		setWorkloadDefaults(part, minor)
		setNetworkDefaults(part)
		setClusterDefaults(part, minor)
		setExtensionDefaults(part)
	})
}

// Value returns a pointer to an API type as its JSON.
func Value(typed any) map[string]any {
	value, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	if err != nil {
		panic(err) // every API type has a JSON form
	}
	return value
}

// walk calls visit with a pointer to each struct and map, a parent before its parts.
func walk(value reflect.Value, visit func(any)) {
	switch value.Kind() {
	case reflect.Pointer:
		if !value.IsNil() {
			walk(value.Elem(), visit)
		}
	case reflect.Slice:
		for i := 0; value.Type().Elem().Kind() == reflect.Struct && i < value.Len(); i++ {
			walk(value.Index(i), visit)
		}
	case reflect.Map:
		visit(value.Addr().Interface())
	case reflect.Struct:
		if !value.CanInterface() || value.Type() == reflect.TypeFor[resource.Quantity]() {
			return
		}
		visit(value.Addr().Interface())
		for i := range value.NumField() {
			if field := value.Field(i); field.CanInterface() {
				walk(field, visit)
			}
		}
	default:
	}
}

// fill sets a field that has its zero value.
func fill[T comparable](field *T, value T) {
	var zero T
	if *field == zero {
		*field = value
	}
}

// point sets a pointer that is nil.
func point[T any](field **T, value T) {
	fill(field, &value)
}
