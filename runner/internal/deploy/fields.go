package deploy

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// Decode fills in target from a part of an object. It passes over a field of the wrong type, which is the schema stage's to report.
func Decode(value, target any) {
	if data, err := json.Marshal(value); err == nil {
		_ = json.Unmarshal(data, target)
	}
}

// Selects reports whether a label selector, as it is written, matches pairs. An empty one matches all.
func Selects(selector map[string]any, pairs map[string]string) bool {
	var typed metav1.LabelSelector
	Decode(selector, &typed)
	compiled, err := metav1.LabelSelectorAsSelector(&typed)
	if err != nil {
		// Argo CD takes values that no label could have.
		return len(typed.MatchExpressions) == 0 && labels.SelectorFromValidatedSet(typed.MatchLabels).Matches(labels.Set(pairs))
	}
	return compiled.Matches(labels.Set(pairs))
}
