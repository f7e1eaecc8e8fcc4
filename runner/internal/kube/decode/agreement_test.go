package decode_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/runtime"
	strictjson "sigs.k8s.io/json"

	"github.com/crosscheck/crosscheck/runner/internal/kube/decode"
	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var oddValues = []any{
	nil, true, int64(0), int64(-1), int64(300), int64(1 << 31), 2.0, 1.5, 1e30, "", "80", "true", "1Gi", " 1Gi ", "1Gi\n", "1GB", "1e3", "aGk=", "aGk",
	"2025-01-31T09:00:00Z", "2025-01-31T09:00:00.000000+01:00", "1h", []any{}, []any{int64(1)}, []any{"a"}, []any{nil}, map[string]any{}, map[string]any{"a": "b"},
}

func pick[T any](random *rand.Rand, choices []T) T {
	return choices[random.IntN(len(choices))]
}

// sample follows node down one random path, and ends it with an odd value.
func sample(random *rand.Rand, node *shape.Node) any {
	switch {
	case random.IntN(12) == 0:
	case node.Type == shape.List:
		return []any{sample(random, node.Elem)}
	case node.IsMap():
		return map[string]any{"key": sample(random, node.Elem)}
	case len(node.Fields) > 0:
		name := pick(random, node.FieldNames())
		return map[string]any{name: sample(random, node.Fields[name])}
	}
	return pick(random, oddValues)
}

func TestAgreesWithTheServersDecoder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	options := decode.Options{Object: &manifest.Object{}}
	for _, typed := range []any{
		appsv1.StatefulSet{}, corev1.Container{}, corev1.Secret{}, corev1.Service{}, coordinationv1.Lease{},
		appsv1.ControllerRevision{}, certificatesv1.CertificateSigningRequest{}, apiextensionsv1.JSONSchemaProps{},
	} {
		goType := reflect.TypeOf(typed)
		for range 2000 {
			value := sample(random, shape.Of(goType))
			if value == nil {
				continue
			}
			text, err := json.Marshal(value)
			if err != nil {
				t.Fatal(err)
			}
			unknown, err := strictjson.UnmarshalStrict(text, reflect.New(goType).Interface())
			refused := err != nil || len(unknown) > 0
			// Inside a CRD's nested schemas the walk is more lenient, and the CRD's own validation decides.
			lenient := goType.Name() == "JSONSchemaProps"
			if _, findings := decode.Value(value, shape.Of(goType), options); (len(findings) > 0) != refused && (!refused || !lenient) {
				t.Errorf("%s %s: the server says %v %v, but the findings are %+v", goType, text, err, unknown, findings)
			}
		}
	}
}

func randomSchema(random *rand.Rand, depth int) *structural.Structural {
	schema := &structural.Structural{}
	schema.XPreserveUnknownFields = random.IntN(4) == 0
	switch choice := random.IntN(5); {
	case depth == 0:
		schema.XPreserveUnknownFields = true
	case choice == 0:
		schema.Type, schema.Items = "array", randomSchema(random, depth-1)
	case choice == 1:
		schema.Type, schema.AdditionalProperties = "object", &structural.StructuralOrBool{Bool: true, Structural: randomSchema(random, depth-1)}
	case choice == 2:
		schema.Type, schema.AdditionalProperties = "object", &structural.StructuralOrBool{Bool: true}
	default:
		schema.Type, schema.Properties = "object", map[string]structural.Structural{"known": *randomSchema(random, depth-1)}
	}
	return schema
}

// instance has the types that schema asks for, and now and then a key that it does not name.
func instance(random *rand.Rand, schema *structural.Structural) any {
	switch {
	case schema == nil || schema.Type == "":
		return runtime.DeepCopyJSONValue(pick(random, []any{"text", map[string]any{"a": "b"}, []any{map[string]any{"a": "b"}}}))
	case schema.Type == "array":
		return []any{instance(random, schema.Items)}
	case schema.AdditionalProperties != nil:
		return map[string]any{"free": instance(random, schema.AdditionalProperties.Structural)}
	}
	fields := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		property := schema.Properties[name]
		fields[name] = instance(random, &property)
	}
	if random.IntN(3) == 0 {
		fields["stray"] = "text"
	}
	return fields
}

func TestUnknownFieldsAreThoseThatTheServerPrunes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		root := &structural.Structural{Generic: structural.Generic{Type: "object"}, Properties: map[string]structural.Structural{"spec": *randomSchema(random, 3)}}
		value := instance(random, root)
		_, findings := decode.Value(value, shape.FromCRD(root), decode.Options{Object: &manifest.Object{}})
		var got []string
		for _, finding := range findings {
			got = append(got, finding.Path.String())
		}
		slices.Sort(got)
		want := pruning.PruneWithOptions(runtime.DeepCopyJSONValue(value), root, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
		if !slices.Equal(want, got) {
			t.Fatalf("%v: the server prunes %v, but the findings are at %v", value, want, got)
		}
	}
}
