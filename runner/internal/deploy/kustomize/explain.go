package kustomize

import (
	"cmp"
	"encoding/base64"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var (
	// failedFolder is in the library's message once for each level that it passed through.
	failedFolder = regexp.MustCompile(`(?:recursed accumulation of|couldn't make target for) path '([^']*)': `)

	// noise is the retelling of how the library got there, its dumps of configuration, and the empty parts of its ids.
	noise = regexp.MustCompile("(?s)" + strings.Join([]string{
		`accumulating (resources|components): `, `accumulateDirectory: `, `accumulation err='accumulating resources from .*?(exist|directory|file)': `,
		`accumulation err='`, `': must build at directory: .*`, `merging from generator &\{.*?\}: `, `: no matches for Id .*`,
		" with config: `.*`", `\[patch: ".*"\]`, `: not a valid directory: it is no folder`, `\.\[no(Grp|Ver|Ns)\]`,
	}, "|"))

	// dumpedID is an object's id, printed as Go source.
	dumpedID = regexp.MustCompile(`id resid\.ResId\{.*?Kind:\\*"(\w+).*?Name:\\*"([^"\\]*).*?\}`)
)

// explain turns the library's error into a finding in the kustomization that failed.
func (b *building) explain(err error) manifest.Finding {
	message, failed, layers := err.Error(), b.Kustomization, b.layers
	if matches := failedFolder.FindAllStringSubmatchIndex(message, -1); matches != nil {
		last := matches[len(matches)-1]
		if i := slices.IndexFunc(layers, func(layer *Kustomization) bool { return layer.Folder == message[last[2]:last[3]] }); i >= 0 {
			failed = layers[i]
		}
		message = message[last[1]:]
	}
	message = dumpedID.ReplaceAllString(message, "$1 `$2`")
	location := failed.blame(message)
	message = noise.ReplaceAllString(message, "")
	for _, secret := range b.secrets() {
		message = strings.ReplaceAll(message, secret, "(hidden)")
	}
	message = strings.NewReplacer(b.reader.Tree.Real(".")+string(filepath.Separator), "", `\"`, `"`).Replace(message)
	return manifest.Finding{Rule: RuleBuild, Message: "kustomize cannot build this: " + deploy.OneLine(message), Location: location}
}

// blame finds the entry that a message is about.
func (k *Kustomization) blame(message string) manifest.Location {
	for _, patch := range k.patches {
		if patch.isNamedIn(message) {
			location := k.locate(patch.entry)
			if strings.Contains(location.Excerpt, "patch:") {
				location.Excerpt = "" // The patch may be on this line, and be for a Secret.
			}
			return location
		}
	}
	for i, generator := range k.spec.ConfigMapGenerator {
		if strings.Contains(message, "ConfigMap `"+generator.Name+"`") {
			return k.locate(manifest.Path{"configMapGenerator", i})
		}
	}
	for i, generator := range k.spec.SecretGenerator {
		if strings.Contains(message, "Secret `"+generator.Name+"`") {
			return k.locate(manifest.Path{"secretGenerator", i})
		}
	}
	if len(k.spec.Replacements) > 0 && (strings.Contains(message, "replacement") || strings.Contains(message, "select")) {
		return k.locate(manifest.Path{"replacements"})
	}
	for i, reference := range k.spec.Resources {
		if strings.Contains(message, "'"+reference+"'") || strings.Contains(message, "'"+filepath.Join(k.Folder, reference)+"'") {
			return k.locate(manifest.Path{"resources", i})
		}
	}
	if k.amends != nil {
		return k.amends.blame(message)
	}
	return k.locate(nil)
}

func (p *patch) isNamedIn(message string) bool {
	operations, _ := p.value.([]any)
	for _, operation := range operations {
		if pointer, _ := (manifest.Path{"path"}).Lookup(operation).(string); pointer != "" && strings.Contains(message, pointer) {
			return true
		}
	}
	return p.ref().Name != "" && strings.Contains(message, "patch") && strings.Contains(message, p.ref().Kind+".") && strings.Contains(message, "/"+p.ref().Name+".")
}

// secrets lists the texts that may be a Secret's values, the longest first. The library quotes its input in errors.
func (b *building) secrets() []string {
	var secrets []string
	var add func(value any)
	add = func(value any) {
		switch value := value.(type) {
		case string:
			secrets = append(secrets, value, base64.StdEncoding.EncodeToString([]byte(value)))
		case map[string]any:
			for _, field := range value {
				add(field)
			}
		}
	}
	addData := func(object any) {
		add(manifest.Path{"data"}.Lookup(object))
		add(manifest.Path{"stringData"}.Lookup(object))
	}
	objects := b.Sources()
	for _, layer := range b.layers {
		for _, file := range b.given[layer] {
			objects = append(objects, file.parsed().Objects...)
		}
		for _, entry := range layer.secretEntries() {
			_, value, isPair := strings.Cut(entry, "=")
			if add(strings.Trim(value, `"'`)); !isPair {
				add(entry)
			}
		}
		for _, patch := range layer.patches {
			if patch.ref().IsSecret() || patch.target != nil && cmp.Or(patch.target.Kind, "Secret") == "Secret" {
				addData(patch.value)
				operations, _ := patch.value.([]any)
				for _, operation := range operations {
					add(manifest.Path{"value"}.Lookup(operation))
				}
			}
		}
	}
	for _, object := range objects {
		if object.IsSecret() {
			addData(object.Value)
		}
	}
	const shortest = 4 // Anything shorter is part of too many words.
	secrets = slices.DeleteFunc(secrets, func(secret string) bool { return len(secret) < shortest })
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	return secrets
}

// secretEntries returns the KEY=VALUE lines of the secret generators.
func (k *Kustomization) secretEntries() []string {
	var entries []string
	for _, generator := range k.spec.SecretGenerator {
		entries = append(entries, generator.LiteralSources...)
		for _, file := range append(slices.Clip(generator.EnvSources), generator.EnvSource) {
			if data, err := k.reader.Tree.Read(filepath.Join(k.Folder, file)); err == nil {
				entries = append(entries, strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })...)
			}
		}
	}
	return entries
}
