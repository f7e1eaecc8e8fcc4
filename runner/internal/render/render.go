// Package render writes objects as their cluster would get them, without the values of Secrets.
package render

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/secret"
)

// Write prints one stream of YAML documents, each after comments that name its set and unit.
func Write(out io.Writer, sets []*manifest.Set) error {
	for _, set := range sets {
		for _, object := range set.Objects {
			text, err := YAML(secret.Masked(AsApplied(object)))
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

// YAML spells a value. One with text that acts on a terminal or a CI system, and that YAML would leave as it is, is spelt as JSON.
func YAML(value any) (string, error) {
	text, err := yaml.Marshal(value)
	if plain := strings.ReplaceAll(string(text), "\t", " "); err != nil || inert.Lines(plain, "") == strings.TrimRight(plain, "\n") {
		return string(text), err
	}
	text, err = json.MarshalIndent(value, "", "  ")
	return string(inert.JSON(text)) + "\n", err
}
