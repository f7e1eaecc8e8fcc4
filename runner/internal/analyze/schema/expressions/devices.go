package expressions

import (
	"fmt"
	"slices"
	"strings"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apiserver/pkg/cel/environment"
	devicecel "k8s.io/dynamic-resource-allocation/cel"

	"github.com/crosscheck/crosscheck/runner/internal/kube/history"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const ruleDeviceSelector = "device-selector"

// deviceSelectors checks those of a class, a claim or a claim's template.
func (r *review) deviceSelectors() {
	compiler := devicecel.GetCompiler(devicecel.Features{EnableConsumableCapacity: history.Keeps(r.minor, "resource/v1.Device", "allowMultipleAllocations")})
	for _, path := range manifest.PathsOf(r.object, func(text string) bool { return text != "" }) {
		last := len(path) - 1
		if last < 4 || path[0] != "spec" || path[last-3] != "selectors" || path[last-1] != "cel" || path[last] != "expression" || slices.Contains(path, "opaque") {
			continue
		}
		problem := "has more than 10 KiB"
		if text := r.text(path); len(text) <= resourcev1.CELSelectorExpressionMaxLength {
			switch result := compiler.CompileCELExpression(text, devicecel.Options{EnvType: new(environment.NewExpressions)}); {
			case result.Error != nil:
				first, _, _ := strings.Cut(result.Error.Detail, "\n")
				problem = "does not compile: " + strings.TrimPrefix(first, "compilation failed: ERROR: <input>:")
			case result.MaxCost > resourcev1.CELSelectorExpressionMaxCost:
				problem = "may cost more than the server allows"
			default:
				continue
			}
		}
		r.findings = append(r.findings, manifest.Finding{Rule: ruleDeviceSelector, Path: path, Message: fmt.Sprintf("%s %s", path[last-3:], problem)})
	}
}
