package decode_test

import (
	"reflect"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/kube/decode"
	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func TestFieldsOfEachVersion(t *testing.T) {
	const sleep, override = "containers: [{lifecycle: {preStop: {sleep: {}}}}]", "hostnameOverride: web"
	for _, each := range []struct {
		name, spec string
		options    decode.Options
		rule, says string
	}{
		{"gate is off", sleep, decode.Options{Minor: 29}, decode.RuleDroppedField, "needs Kubernetes 1.30"},
		{"gate is on", sleep, decode.Options{Minor: 30}, "", ""},
		{"not there yet", override, decode.Options{Minor: 33}, decode.RuleUnknownField, "needs Kubernetes 1.35"},
		{"there, but gated", override, decode.Options{Minor: 34}, decode.RuleDroppedField, "needs Kubernetes 1.35"},
		{"sent on by a controller", override, decode.Options{Minor: 33, Relayed: true}, decode.RuleDroppedField, "needs Kubernetes 1.35"},
		{"left empty", "resourceClaims: null", decode.Options{Minor: 30}, "", ""},
		{"removed", "resourceClaims: [{source: {}}]", decode.Options{Minor: 34}, decode.RuleUnknownField, "removed in Kubernetes 1.31"},
	} {
		t.Run(each.name, func(t *testing.T) {
			var spec map[string]any
			if err := yaml.Unmarshal([]byte(each.spec), &spec); err != nil {
				t.Fatal(err)
			}
			each.options.Object = &manifest.Object{}
			decoded, findings := decode.Value(spec, shape.Of(reflect.TypeFor[corev1.PodSpec]()), each.options)
			switch {
			case each.rule == "" && len(findings) == 0:
			case len(findings) != 1 || findings[0].Rule != each.rule || !strings.Contains(findings[0].Message, each.says):
				t.Errorf("want %s saying %q, got %+v", each.rule, each.says, findings)
			case each.rule == decode.RuleDroppedField && findings[0].Path.Lookup(decoded) != nil:
				t.Errorf("rules still see %s", findings[0].Path)
			}
		})
	}
}
