package catalog

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// SettingsFile holds the defaults of lib.settings. Every host replaces it with the user's settings.
const SettingsFile = "lib/settings/settings.rego"

// Settings are the values of lib.settings.
type Settings struct {
	KubernetesMinor int
	Workloads       Workloads
	External        []External

	// SecretsHidden says that the host cannot see Secrets, so that none counts as missing.
	SecretsHidden bool

	// IndexRebuilt says that the host builds lib.index anew for each object.
	IndexRebuilt bool
}

// External names objects that live outside git. Namespace and Name are globs, and match all when empty.
type External struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
}

// Values returns the rules of lib.settings by name.
func (s Settings) Values() map[string]any {
	kinds := map[string]map[string][]any{}
	for kind, path := range s.Workloads {
		if kinds[kind.Kind] == nil {
			kinds[kind.Kind] = map[string][]any{}
		}
		kinds[kind.Kind][kind.Group] = append([]any{}, path...)
	}
	return map[string]any{
		"kubernetes_minor": s.KubernetesMinor,
		"workload_kinds":   kinds,
		"external":         append([]External{}, s.External...),
		"secrets_visible":  !s.SecretsHidden,
		"index_kept":       !s.IndexRebuilt,
	}
}

func (s Settings) rego() string {
	return Constants("lib.settings", s.Values())
}

// EmptyList stands for [] in generated Rego. Some versions of OPA report a type error for a loop over the literal.
const EmptyList = `json.unmarshal("[]")`

// Constants writes a Rego package that holds these JSON values.
func Constants(name string, values map[string]any) string {
	var text strings.Builder
	text.WriteString("package " + name + "\n")
	for _, key := range slices.Sorted(maps.Keys(values)) {
		literal := Literal(values[key])
		if literal == "[]" {
			literal = EmptyList
		}
		fmt.Fprintf(&text, "\n%s := %s\n", key, literal)
	}
	return text.String()
}

// Literal writes a value that came from JSON or YAML as Rego.
func Literal(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("a setting has no JSON form: %v", err))
	}
	return string(text)
}
