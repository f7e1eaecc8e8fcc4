package kustomize

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/secret"
)

// secretInputs is all that goes into the Secrets of a build.
type secretInputs struct {
	// values holds the values by their keys, and by "" the lines that have no key.
	values map[string][]string
	// strays are the values that the library takes for keys.
	strays []string
}

func (b *building) secretInputs() secretInputs {
	inputs := secretInputs{values: map[string][]string{}}
	objects := b.Sources()
	for _, layer := range b.layers {
		for _, file := range b.given[layer] {
			objects = append(objects, file.parsed().Objects...)
		}
		inputs.addGenerators(layer)
		for _, patch := range layer.patches {
			if !patch.ref.IsSecret() && (patch.target == nil || cmp.Or(patch.target.Kind, "Secret") != "Secret") {
				continue
			}
			inputs.addObject(manifest.NewObject(manifest.Map(patch.value), nil))
			for _, operation := range manifest.List(patch.value) {
				inputs.add(path.Base(manifest.Text(operation, "path")), manifest.Path{"value"}.Lookup(operation))
			}
		}
	}
	for _, object := range objects {
		if object.IsSecret() {
			inputs.addObject(object)
		}
	}
	return inputs
}

func (s *secretInputs) add(key string, value any) {
	switch value := value.(type) {
	case string:
		s.values[key] = append(s.values[key], value, base64.StdEncoding.EncodeToString([]byte(value)))
	case map[string]any:
		for key, field := range value {
			s.add(key, field)
		}
	}
}

func (s *secretInputs) addObject(object *manifest.Object) {
	s.add("", object.Value["data"])
	s.add("", object.Value["stringData"])
	s.strays = append(s.strays, secret.Strays(object)...)
}

func (s *secretInputs) addGenerators(k *Kustomization) {
	read := func(file string) string {
		data, _ := k.reader.Tree.Read(filepath.Join(k.Folder, file)) // One that cannot be read gives nothing away.
		return string(data)
	}
	for _, generator := range k.spec.SecretGenerator {
		entries := slices.Clip(generator.LiteralSources)
		for _, file := range append(slices.Clip(generator.EnvSources), generator.EnvSource) {
			entries = append(entries, strings.FieldsFunc(read(file), func(r rune) bool { return r == '\n' || r == '\r' })...)
		}
		for _, entry := range entries {
			if key, value, isPair := strings.Cut(entry, "="); isPair {
				s.add(strings.TrimSpace(key), strings.Trim(value, `"'`))
			} else if s.add("", entry); !strings.HasPrefix(strings.TrimSpace(entry), "#") {
				s.strays = append(s.strays, secret.ValueIn(strings.TrimSpace(entry)))
			}
		}
		for _, file := range generator.FileSources {
			key, name, isNamed := strings.Cut(file, "=")
			if !isNamed {
				key, name = path.Base(file), file
			}
			s.add(key, read(name))
		}
	}
}

// texts lists the values, the longest first.
func (s *secretInputs) texts() (texts []string) {
	for _, values := range s.values {
		texts = append(texts, values...)
	}
	texts = slices.DeleteFunc(texts, func(text string) bool { return len(text) < secret.Shortest })
	slices.SortFunc(texts, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return texts
}

// noteSecrets tells each built object which secret texts it has come to hold outside of a Secret's values.
func (b *building) noteSecrets(objects []*manifest.Object) {
	sources := b.copiedFields()
	if len(sources) == 0 && !slices.ContainsFunc(objects, (*manifest.Object).IsSecret) {
		return
	}
	inputs := b.secretInputs()
	texts := inputs.strays
	for _, source := range sources {
		texts = append(texts, inputs.copiedBy(source)...)
	}
	for _, object := range objects {
		if len(texts) == 0 || len(sources) == 0 && !object.IsSecret() {
			continue
		}
		var spelt strings.Builder
		manifest.MapTexts(object.Value, func(text string) string {
			spelt.WriteString(text + "\n")
			return text
		})
		object.Secrets = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return len(text) < secret.Shortest || !strings.Contains(spelt.String(), text) })
	}
}

// copiedFields lists the sources of the replacements and vars that may read a Secret's data.
func (b *building) copiedFields() (sources []map[string]any) {
	var search func(value any)
	search = func(value any) {
		fields := manifest.Map(value)
		if field := fieldPathOf(fields); (strings.HasPrefix(field, "data") || strings.HasPrefix(field, "stringData")) && cmp.Or(manifest.Text(fields, "kind"), "Secret") == "Secret" {
			sources = append(sources, fields)
		}
		for _, inner := range slices.AppendSeq(slices.Clip(manifest.List(value)), maps.Values(fields)) {
			search(inner)
		}
	}
	for _, layer := range b.layers {
		texts := slices.Clip(layer.spec.Transformers)
		for _, variable := range layer.spec.Vars { //nolint:staticcheck // Users still write the deprecated fields.
			search(map[string]any{"kind": variable.ObjRef.Kind, "fieldPath": variable.FieldRef.FieldPath})
		}
		if len(layer.spec.Replacements)+len(texts) > 0 {
			inline, _ := json.Marshal(layer.spec.Replacements) // They came from JSON.
			texts = append(texts, string(inline))
			for _, file := range layer.inputs {
				data, _ := b.reader.Tree.Read(file) // The build has read it.
				texts = append(texts, string(data))
			}
		}
		for _, text := range slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !strings.Contains(text, "fieldPath") }) {
			for _, document := range parse.Documents("", []byte(text)) {
				value, _ := document.Value()
				search(value)
			}
		}
	}
	return sources
}

func fieldPathOf(source map[string]any) string {
	return strings.NewReplacer(`\`, "", "[", "", "]", "").Replace(strings.TrimPrefix(manifest.Text(source, "fieldPath"), "."))
}

// copiedBy lists what a replacement's source may yield: the values of its key, or their parts.
func (s *secretInputs) copiedBy(source map[string]any) (texts []string) {
	field := fieldPathOf(source)
	for key, values := range s.values {
		if field == "data" || field == "stringData" || key != "" && strings.HasSuffix(field, key) {
			texts = append(texts, values...)
		}
	}
	if delimiter := manifest.Text(source, "options", "delimiter"); delimiter != "" {
		return strings.Split(strings.Join(texts, delimiter), delimiter)
	}
	return texts
}
