package flux

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/envsubst"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/suggest"
)

const optOut = kustomizeGroup + "/substitute"

// substituteAll returns the objects as Flux applies them. A field that cannot be worked out keeps its text, and is listed as unknown.
func (v *variables) substituteAll(output deploy.Output) deploy.Output {
	if !v.certain && !v.open {
		return output
	}
	faults := slices.Clone(v.faults)
	output = output.Map(func(object *manifest.Object) *manifest.Object {
		if object.Annotation(optOut) == "disabled" || object.Text("metadata", "labels", optOut) == "disabled" {
			return object
		}
		s := &substitution{variables: v, isSecret: object.IsSecret()}
		value, _ := s.substitute(object.Value, nil).(map[string]any)
		object = object.WithValue(value).WithUnknown(s.unknown...)
		for _, fault := range s.faults {
			fault.Object, fault.Related = object, []manifest.Related{{Message: "substitutes here", Location: v.owner.Origin.Locate(manifest.Path{"spec", "postBuild"})}}
			faults = append(faults, fault)
		}
		return object
	})
	if v.certain {
		output.Report(faults...)
	}
	return output.Blurred()
}

// substitution is the work on one object.
type substitution struct {
	*variables
	isSecret bool
	unknown  []manifest.Path
	faults   []manifest.Finding
}

func (s *substitution) substitute(value any, path manifest.Path) any {
	switch value := value.(type) {
	case map[string]any:
		fields := make(map[string]any, len(value))
		for _, name := range slices.Sorted(maps.Keys(value)) {
			expanded, known := s.expand(name, append(path, name))
			if !known {
				// A bad key is reported at the key or at its map.
				s.unknown, expanded = append(s.unknown, slices.Clone(path)), name
			}
			fields[expanded] = s.substitute(value[name], append(path, expanded))
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = s.substitute(item, append(path, i))
		}
		return items
	case string:
		if scalar, known := s.substituteScalar(value, path); known {
			return scalar
		}
		s.unknown = append(s.unknown, slices.Clone(path))
	}
	return value
}

// substituteScalar works on the scalar's YAML, as Flux does, so that `${REPLICAS}` can become a number.
func (s *substitution) substituteScalar(scalar string, path manifest.Path) (value any, known bool) {
	if !strings.Contains(scalar, "$") {
		return scalar, true
	}
	document, err := yaml.Marshal(map[string]string{"value": scalar})
	if err != nil {
		return nil, false
	}
	expanded, known := s.expand(string(document), path)
	if !known {
		return nil, false
	}
	var fields map[string]any
	if utilyaml.Unmarshal([]byte(expanded), &fields) != nil {
		s.fail(path, "once its variables are filled in, the field is no valid YAML, so Flux applies nothing of "+s.owner.String(),
			"Put the quotes in the variable's value: Flux drops those around the field before it substitutes.")
		return nil, false
	}
	return fields["value"], true
}

const escapeRemedy = "If it is not meant for Flux, write `$${` or annotate the object with `" + optOut + ": disabled`."

func (s *substitution) expand(text string, path manifest.Path) (expanded string, known bool) {
	if !strings.Contains(text, "$") {
		return text, true
	}
	known = true
	var unset []string
	expanded, err := envsubst.Eval(text, func(name string) (string, bool) {
		value, found := s.values[name]
		// A variable's default counts only if no ConfigMap or Secret that we cannot read may set the variable.
		known = known && (found || !s.open && !s.hidden[name])
		if !found && !s.hidden[name] {
			unset = append(unset, name)
		}
		return value, true
	})
	if err != nil {
		s.fail(path, fmt.Sprintf("Flux cannot parse a `${` here (%v), so it applies nothing of %s", err, s.owner), escapeRemedy)
		return text, false
	}
	for _, name := range unset {
		if _, err := envsubst.Eval(text, func(other string) (string, bool) { return s.values[other], other != name }); err != nil && !s.open {
			s.reportUnset(name, path)
			return expanded, known && s.lenient
		}
	}
	return expanded, known
}

func (s *substitution) reportUnset(name string, path manifest.Path) {
	subject, hint := "the variable "+name, ""
	if s.isSecret {
		subject = "a variable" // It may be part of a password.
	} else if meant, found := suggest.Nearest(name, slices.Concat(slices.Collect(maps.Keys(s.values)), slices.Collect(maps.Keys(s.hidden)))); found {
		hint = "; did you mean " + meant + "?"
	}
	effect := "so Flux applies nothing of it"
	if s.lenient {
		effect = "so this version of Flux puts nothing in its place"
	}
	s.fail(path, fmt.Sprintf("%s is not set for %s, %s%s", subject, s.owner, effect, hint), "Set it, or give it a default with `:=`. "+escapeRemedy)
	if s.lenient {
		s.faults[len(s.faults)-1].Severity = manifest.Warning
	}
}

func (s *substitution) fail(path manifest.Path, message, remedy string) {
	s.faults = append(s.faults, manifest.Finding{Rule: ruleSubstitution, Path: slices.Clone(path), Message: message, Remedy: remedy})
}
