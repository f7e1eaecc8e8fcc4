package flux

import (
	"maps"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/envsubst"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// variables are those of one Kustomization's postBuild.
type variables struct {
	// enabled says that Flux substitutes at all, and open that it also takes variables from a place that cannot be read.
	enabled, open bool
	values        map[string]string
}

func variablesOf(site deploy.Site) variables {
	owner := site.Owner
	postBuild := manifest.Path{"spec", "postBuild"}.Lookup(owner.Value)
	found := variables{enabled: postBuild != nil || site.Root().Partial, open: site.Root().Partial, values: map[string]string{}}
	add := func(pairs any) {
		fields, _ := pairs.(map[string]any)
		for name, value := range fields {
			// A value may be ciphertext, or itself an unknown variable.
			if text, isText := value.(string); isText && !deploy.IsCiphertext(text) && !strings.Contains(text, "${") {
				found.values[name] = strings.ReplaceAll(text, "\n", "")
			} else {
				delete(found.values, name)
				found.open = true
			}
		}
	}
	for _, reference := range manifest.List(postBuild, "substituteFrom") {
		// Secrets are never read, since their values would end up in messages.
		if source := site.Find("", "ConfigMap", owner.Namespace, manifest.Text(reference, "name")); source != nil && manifest.Text(reference, "kind") == "ConfigMap" {
			add(source.Value["data"])
		} else {
			found.open = true
		}
	}
	add(manifest.Path{"substitute"}.Lookup(postBuild))
	return found
}

// substituteAll returns the objects as Flux applies them. A field with an unknown variable keeps its text, and is listed as unknown.
func (v variables) substituteAll(output deploy.Output) deploy.Output {
	const optOut = "kustomize.toolkit.fluxcd.io/substitute"
	if !v.enabled {
		return output
	}
	output = output.Map(func(object *manifest.Object) *manifest.Object {
		if object.Text("metadata", "annotations", optOut) == "disabled" || object.Text("metadata", "labels", optOut) == "disabled" {
			return object
		}
		var unknown []manifest.Path
		value, _ := v.substitute(object.Value, nil, &unknown).(map[string]any)
		return object.WithValue(value).WithUnknown(unknown...)
	})
	if slices.ContainsFunc(output.Objects(), hasUnknownIdentity) {
		output.Miss(manifest.AnyNamespace)
	}
	return output
}

func (v variables) substitute(value any, path manifest.Path, unknown *[]manifest.Path) any {
	switch value := value.(type) {
	case map[string]any:
		fields := make(map[string]any, len(value))
		for _, name := range slices.Sorted(maps.Keys(value)) {
			expanded, known := v.expand(name)
			if !known {
				// A bad key is reported at the key or at its map.
				*unknown, expanded = append(*unknown, slices.Clone(path)), name
			}
			fields[expanded] = v.substitute(value[name], append(path, expanded), unknown)
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = v.substitute(item, append(path, i), unknown)
		}
		return items
	case string:
		if scalar, known := v.substituteScalar(value); known {
			return scalar
		}
		*unknown = append(*unknown, slices.Clone(path))
	}
	return value
}

// substituteScalar works on the scalar's YAML, as Flux does, so that `${REPLICAS}` can become a number.
func (v variables) substituteScalar(scalar string) (value any, known bool) {
	if !strings.Contains(scalar, "$") {
		return scalar, true
	}
	document, err := yaml.Marshal(map[string]string{"value": scalar})
	if err != nil {
		return nil, false
	}
	expanded, known := v.expand(string(document))
	var fields map[string]any
	data, err := yaml.YAMLToJSON([]byte(expanded))
	if !known || err != nil || kjson.Unmarshal(data, &fields) != nil {
		return nil, false
	}
	return fields["value"], true
}

func (v variables) expand(text string) (expanded string, known bool) {
	if !strings.Contains(text, "$") {
		return text, true
	}
	known = true
	expanded, err := envsubst.Eval(text, func(name string) (string, bool) {
		value, found := v.values[name]
		// A default holds only if no place that we cannot read may override it.
		known = known && (found || !v.open)
		return value, found
	})
	return expanded, known && err == nil
}

// hasUnknownIdentity reports whether other objects may find this one by a name or label that is unknown.
func hasUnknownIdentity(object *manifest.Object) bool {
	return slices.ContainsFunc(object.Unknown, func(path manifest.Path) bool {
		return slices.Contains(path, "labels") || slices.Contains(path, "selector") ||
			path.Within(manifest.Path{"metadata", "name"}) || path.Within(manifest.Path{"metadata", "namespace"})
	})
}
