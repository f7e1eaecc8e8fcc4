package secret

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var (
	// pairAsKey matches a key and its value that were read as one key, for want of a space or an equals sign.
	pairAsKey = regexp.MustCompile(`(?s)^(?:export )?[-.\w]+\s*[:=]\s*(.+)`)
	validKey  = regexp.MustCompile(`^[-.\w]+$`)

	dataFields = []string{"data", "stringData"}
)

// Strays lists the secret texts that stand in an object where reports would show them.
func Strays(object *manifest.Object) []string {
	texts := slices.Clip(object.Secrets)
	if !object.IsSecret() {
		return texts
	}
	var search func(value any, isData bool)
	search = func(value any, isData bool) {
		fields, _ := value.(map[string]any)
		for key, field := range fields {
			if pairAsKey.MatchString(key) || isData && !validKey.MatchString(key) && isBlank(field) {
				texts = append(texts, ValueIn(key))
			}
			search(field, slices.Contains(dataFields, key))
		}
	}
	search(object.Value, false)
	// A line that is indented too far goes on with the text above it.
	for _, text := range []string{object.APIVersion, object.Kind, object.Name, object.Namespace, object.Text("type")} {
		if _, rest, found := strings.Cut(text, " "); found && pairAsKey.MatchString(rest) {
			texts = append(texts, ValueIn(rest))
		}
	}
	return texts
}

// ValueIn returns the secret part of text that was taken for a key: what follows the key that was meant, or else all of it.
func ValueIn(text string) string {
	if pair := pairAsKey.FindStringSubmatch(text); pair != nil {
		return pair[1]
	}
	return text
}

// isBlank also holds for "=" and its base64. An env file splits a bare line of base64 at its first "=", which leaves that as the value.
func isBlank(value any) bool {
	return value == nil || value == "" || value == "=" || value == "PQ=="
}

// Object returns a copy without the secret texts. A Secret keeps its values, which are compared and never shown.
func (v Veil) Object(object *manifest.Object) *manifest.Object {
	veil := func(value map[string]any) map[string]any {
		veiled := manifest.Map(manifest.MapTexts(value, v.Text))
		for _, field := range dataFields {
			for key, text := range manifest.Map(value, field) {
				if pairs := manifest.Map(veiled, field); pairs != nil && object.IsSecret() {
					pairs[v.Text(key)] = text
				}
			}
		}
		return veiled
	}
	veiled := object.Copy()
	veiled.Name, veiled.Namespace = v.Text(object.Name), v.Text(object.Namespace)
	veiled.APIVersion, veiled.Kind = v.Text(object.APIVersion), v.Text(object.Kind)
	veiled.Value, veiled.Decoded = veil(object.Value), veil(object.Decoded)
	return veiled
}

// shownFields are all of a Secret that can be shown. Any other may be a value that is misplaced, or under a misspelt key.
var shownFields = map[string][]string{
	"":         {"apiVersion", "kind", "type", "immutable"},
	"metadata": {"name", "generateName", "namespace", "labels", "annotations", "ownerReferences", "finalizers"},
}

// copiedInto are the annotations in which appliers keep a copy of the object.
var copiedInto = []string{"kubectl.kubernetes.io/last-applied-configuration", "kapp.k14s.io/original"}

// Masked returns a copy of value in which every Secret, also one that another object carries, has only its keys.
func Masked(value any) any {
	switch value := value.(type) {
	case map[string]any:
		// A reference to a Secret has its kind too, but none of these.
		if manifest.NewObject(value, nil).IsSecret() && (value["metadata"] != nil || value["data"] != nil || value["stringData"] != nil) {
			return maskedSecret(value)
		}
		fields := make(map[string]any, len(value))
		for key, field := range value {
			fields[key] = Masked(field)
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = Masked(item)
		}
		return items
	case string:
		// A patch, a template or a chart's values may hold one as text.
		if strings.Contains(value, "ecret") && secretInText.MatchString(value) {
			return Hidden
		}
	}
	return value
}

var secretInText = regexp.MustCompile(`(?s)kind"?: *["']?[Ss]ecret\b.*\b(data|stringData)"?:|\b(data|stringData)"?:.*kind"?: *["']?[Ss]ecret\b`)

func maskedSecret(secret map[string]any) any {
	only := func(value any, shown []string) any {
		fields, isMap := value.(map[string]any)
		if !isMap {
			return Hidden
		}
		fields = maps.Clone(fields)
		for key := range fields {
			if !slices.Contains(shown, key) {
				fields[key] = Hidden
			}
		}
		return fields
	}
	masked := only(secret, shownFields[""])
	for _, field := range []string{"metadata", "data", "stringData"} {
		if secret[field] != nil {
			masked = manifest.Path{field}.With(masked, only(secret[field], shownFields[field]))
		}
	}
	for _, key := range copiedInto {
		if path := (manifest.Path{"metadata", "annotations", key}); path.Lookup(masked) != nil {
			masked = path.With(masked, Hidden)
		}
	}
	return masked
}
