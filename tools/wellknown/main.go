// Wellknown prints the table of runner/internal/kube/wellknown from the operators' Go types.
// It is a module of its own, so that the runner neither links those nor shares their dependencies.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"reflect"
	"slices"
	"strings"

	acmev1 "github.com/cert-manager/cert-manager/pkg/apis/acme/v1"
	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	helmv2beta1 "github.com/fluxcd/helm-controller/api/v2beta1"
	helmv2beta2 "github.com/fluxcd/helm-controller/api/v2beta2"
	automationv1 "github.com/fluxcd/image-automation-controller/api/v1"
	automationv1beta1 "github.com/fluxcd/image-automation-controller/api/v1beta1"
	automationv1beta2 "github.com/fluxcd/image-automation-controller/api/v1beta2"
	reflectorv1 "github.com/fluxcd/image-reflector-controller/api/v1"
	reflectorv1beta1 "github.com/fluxcd/image-reflector-controller/api/v1beta1"
	reflectorv1beta2 "github.com/fluxcd/image-reflector-controller/api/v1beta2"
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	kustomizev1beta1 "github.com/fluxcd/kustomize-controller/api/v1beta1"
	kustomizev1beta2 "github.com/fluxcd/kustomize-controller/api/v1beta2"
	notificationv1 "github.com/fluxcd/notification-controller/api/v1"
	notificationv1beta1 "github.com/fluxcd/notification-controller/api/v1beta1"
	notificationv1beta2 "github.com/fluxcd/notification-controller/api/v1beta2"
	notificationv1beta3 "github.com/fluxcd/notification-controller/api/v1beta3"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	sourcev1beta1 "github.com/fluxcd/source-controller/api/v1beta1"
	sourcev1beta2 "github.com/fluxcd/source-controller/api/v1beta2"
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	monitoringv1alpha1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1alpha1"
	monitoringv1beta1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1beta1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	gatewayv1alpha2 "sigs.k8s.io/gateway-api/apis/v1alpha2"
	gatewayv1alpha3 "sigs.k8s.io/gateway-api/apis/v1alpha3"
	gatewayv1beta1 "sigs.k8s.io/gateway-api/apis/v1beta1"
)

var apis = runtime.SchemeBuilder{
	acmev1.AddToScheme, certmanagerv1.AddToScheme,
	helmv2.AddToScheme, helmv2beta1.AddToScheme, helmv2beta2.AddToScheme,
	automationv1.AddToScheme, automationv1beta1.AddToScheme, automationv1beta2.AddToScheme,
	reflectorv1.AddToScheme, reflectorv1beta1.AddToScheme, reflectorv1beta2.AddToScheme,
	kustomizev1.AddToScheme, kustomizev1beta1.AddToScheme, kustomizev1beta2.AddToScheme,
	notificationv1.AddToScheme, notificationv1beta1.AddToScheme, notificationv1beta2.AddToScheme, notificationv1beta3.AddToScheme,
	sourcev1.AddToScheme, sourcev1beta1.AddToScheme, sourcev1beta2.AddToScheme,
	monitoringv1.AddToScheme, monitoringv1alpha1.AddToScheme, monitoringv1beta1.AddToScheme,
	gatewayv1.Install, gatewayv1alpha2.Install, gatewayv1alpha3.Install, gatewayv1beta1.Install,
}

// scalars are the types that read their own JSON, and whose syntax the runner knows.
var scalars = map[reflect.Type]string{
	reflect.TypeFor[resource.Quantity]():  "quantity",
	reflect.TypeFor[intstr.IntOrString](): "int-or-string",
	reflect.TypeFor[[]byte]():             "bytes",
	reflect.TypeFor[metav1.Time]():        "time",
	reflect.TypeFor[metav1.Duration]():    "duration",
}

// table gives the types of the fields of each kind and struct.
type table map[string]map[string]string

func main() {
	scheme := runtime.NewScheme()
	if err := apis.AddToScheme(scheme); err != nil {
		log.Fatal(err)
	}
	rows := table{}
	for kind, goType := range scheme.AllKnownTypes() {
		if _, isObject := goType.FieldByName("ObjectMeta"); isObject {
			rows[kind.GroupVersion().String()+" "+kind.Kind] = rows.fieldsOf(goType, true)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		fields, err := json.Marshal(rows[name])
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s\t%s\n", name, fields)
	}
}

func (t table) fieldsOf(goType reflect.Type, isKind bool) map[string]string {
	fields := map[string]string{}
	for field := range goType.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case name == "-" || !field.IsExported() && !field.Anonymous || isKind && name == "metadata":
		case isKind && name == "status":
			fields[name] = "any" // The server discards it.
		case name != "":
			fields[name] = t.spell(field.Type)
		case field.Type.Kind() == reflect.Pointer:
			maps.Copy(fields, t.fieldsOf(field.Type.Elem(), false))
		default:
			maps.Copy(fields, t.fieldsOf(field.Type, false))
		}
	}
	return fields
}

// spell gives a type as the table writes it, and adds the structs that it needs.
func (t table) spell(goType reflect.Type) string {
	if name, isScalar := scalars[goType]; isScalar {
		return name
	}
	switch kind := goType.Kind(); kind {
	case reflect.Pointer:
		return t.spell(goType.Elem())
	case reflect.String, reflect.Bool, reflect.Int32:
		return kind.String()
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int64, reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return "int"
	case reflect.Float32, reflect.Float64:
		return "number"
	}
	switch kind := goType.Kind(); {
	case reflect.PointerTo(goType).Implements(reflect.TypeFor[json.Unmarshaler]()):
	case kind == reflect.Slice:
		return "[]" + t.spell(goType.Elem())
	case kind == reflect.Map:
		return "{}" + t.spell(goType.Elem())
	case kind == reflect.Struct:
		name := strings.TrimPrefix(goType.PkgPath(), "github.com/") + "." + goType.Name()
		if t[name] == nil {
			t[name] = map[string]string{} // A struct may hold itself.
			t[name] = t.fieldsOf(goType, false)
		}
		return name
	}
	return "any"
}
