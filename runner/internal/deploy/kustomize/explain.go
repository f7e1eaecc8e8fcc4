package kustomize

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/secret"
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
	inputs := b.secretInputs()
	for _, text := range inputs.texts() {
		message = strings.ReplaceAll(message, text, secret.Hidden)
	}
	message = strings.NewReplacer(b.reader.Tree.Real(".")+string(filepath.Separator), "", `\"`, `"`).Replace(message)
	finding := manifest.Finding{Rule: RuleBuild, Message: "kustomize cannot build this: " + deploy.OneLine(message), Location: location}
	return secret.NewVeil(inputs.strays...).Finding(finding, nil)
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
	for _, operation := range manifest.List(p.value) {
		if pointer := manifest.Text(operation, "path"); pointer != "" && strings.Contains(message, pointer) {
			return true
		}
	}
	return p.ref.Name != "" && strings.Contains(message, "patch") && strings.Contains(message, p.ref.Kind+".") && strings.Contains(message, "/"+p.ref.Name+".")
}
