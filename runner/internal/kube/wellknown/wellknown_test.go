package wellknown

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
)

func TestEveryTypeOfTheTableIsDefined(t *testing.T) {
	rows := new(Kinds).index()
	for name, row := range rows {
		var fields map[string]string
		if err := json.Unmarshal([]byte(row), &fields); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for field, spelt := range fields {
			spelt = strings.TrimLeft(spelt, "[]{}")
			if _, isScalar := scalars[spelt]; !isScalar && rows[spelt] == "" {
				t.Errorf("%s.%s is of the unknown type %s", name, field, spelt)
			}
		}
	}
}

func TestShapes(t *testing.T) {
	var kinds Kinds
	for _, test := range []struct {
		apiVersion, kind string
		path             []any
		want             shape.Type
	}{
		{"helm.toolkit.fluxcd.io/v2", "HelmRelease", []any{"spec", "values"}, shape.Any},
		{"helm.toolkit.fluxcd.io/v2beta1", "HelmRelease", []any{"spec", "interval"}, shape.Duration},
		{"gateway.networking.k8s.io/v1", "HTTPRoute", []any{"spec", "rules", 0, "backendRefs", 0, "port"}, shape.Integer},
		{"cert-manager.io/v1", "Certificate", []any{"metadata", "labels", "app"}, shape.String},
		{"monitoring.coreos.com/v1", "Prometheus", []any{"spec", "resources", "limits", "cpu"}, shape.Quantity},
	} {
		if node := kinds.Shape(test.apiVersion, test.kind).At(test.path); node == nil || node.Type != test.want {
			t.Errorf("%s %v is %+v, want type %d", test.kind, test.path, node, test.want)
		}
	}
	if node := kinds.Shape("helm.toolkit.fluxcd.io/v3", "HelmRelease"); node != nil {
		t.Errorf("a version that is not known has the shape %+v", node)
	}
	if got := KindsOf("helm.toolkit.fluxcd.io/v2"); !slices.Equal(got, []string{"HelmRelease"}) {
		t.Errorf("the kinds of Flux's Helm controller are %q", got)
	}
}
