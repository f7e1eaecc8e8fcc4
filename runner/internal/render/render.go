// Package render writes objects as their cluster would get them, without the values of Secrets.
package render

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Hidden stands in place of a Secret's value.
const Hidden = "(hidden)"

// Write prints one stream of YAML documents, each after comments that name its set and unit.
func Write(out io.Writer, sets []*manifest.Set) error {
	for _, set := range sets {
		for _, object := range set.Objects {
			text, err := YAML(Masked(AsApplied(object)))
			if err != nil {
				return fmt.Errorf("%s: %w", object, err)
			}
			if _, err := fmt.Fprintf(out, "---\n# set: %s\n# from: %s\n%s", inert.Text(set.Name), inert.Text(object.Delivery.Unit), text); err != nil {
				return err
			}
		}
	}
	return nil
}

// AsApplied returns the object's value with the namespace that its deployer gives it.
func AsApplied(object *manifest.Object) any {
	if !object.Delivery.Claimed || object.Delivery.NeedsNamespace || object.Namespace == "" {
		return object.Value
	}
	return manifest.Path{"metadata", "namespace"}.With(object.Value, object.Namespace)
}

// Masked returns a copy of value in which every Secret, also one that another object carries, has only its keys.
func Masked(value any) any {
	switch value := value.(type) {
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, field := range value {
			fields[key] = Masked(field)
		}
		if value["kind"] != "Secret" {
			return fields
		}
		var masked any = fields
		for _, path := range []manifest.Path{{"data"}, {"stringData"}, {"metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"}} {
			masked = hide(masked, path)
		}
		return masked
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = Masked(item)
		}
		return items
	case string:
		// A patch, a template or a chart's values may hold one as text.
		if strings.Contains(value, "Secret") && secretInText.MatchString(value) {
			return Hidden
		}
	}
	return value
}

var secretInText = regexp.MustCompile(`(?s)kind"?: *["']?Secret\b.*\b(data|stringData)"?:|\b(data|stringData)"?:.*kind"?: *["']?Secret\b`)

func hide(secret any, path manifest.Path) any {
	pairs, isMap := path.Lookup(secret).(map[string]any)
	if !isMap && path.Lookup(secret) != nil {
		return path.With(secret, Hidden)
	}
	for key := range pairs {
		secret = path.Child(key).With(secret, Hidden)
	}
	return secret
}

// YAML spells a value. One with text that acts on a terminal or a CI system, and that YAML would leave as it is, is spelt as JSON.
func YAML(value any) (string, error) {
	text, err := yaml.Marshal(value)
	if plain := strings.ReplaceAll(string(text), "\t", " "); err != nil || inert.Lines(plain, "") == strings.TrimRight(plain, "\n") {
		return string(text), err
	}
	text, err = json.MarshalIndent(value, "", "  ")
	return string(inert.JSON(text)) + "\n", err
}
