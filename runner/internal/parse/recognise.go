package parse

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var (
	apiVersionForm = regexp.MustCompile(`^([\w.-]+/)?[vV]\d+([a-z]+\d*)?$`)
	kindForm       = regexp.MustCompile(`^[A-Z][A-Za-z0-9]*$`)
	typeWords      = regexp.MustCompile(`(?i)apiVersion|kind|metadata`)

	// blockKey and flowKey find the keys that mark a manifest in text that cannot be parsed, be it YAML or JSON.
	blockKey = regexp.MustCompile(`(?i)^["']?(apiVersion|kind|metadata)["']?[ \t]*:[ \t]*["']?([\w./-]*)`)
	flowKey  = regexp.MustCompile(`[{,\n]\s*["']?(apiVersion|kind|metadata)["']?[ \t]*:[ \t]*["']?([\w./-]*)`)
)

// toolGroups are the API groups, and their parents, of files that borrow Kubernetes' form but are read by a program, not applied.
var toolGroups = []string{
	"audit.k8s.io", "backstage.io", "builtin", "config.k8s.io", "config.kubernetes.io", "ctlptl.dev", "eksctl.io",
	"hooks.kuttl.dev", "k0sctl.k0sproject.io", "k3d.io", "kind.sigs.k8s.io", "kind.x-k8s.io", "kpt.dev", "krew.googlecontainertools.github.com", "kubeadm.k8s.io",
	"kuttl.dev", "cli.kyverno.io", "chainsaw.kyverno.io", "score.dev", "skaffold", "tanka.dev", "client.authentication.k8s.io",
}

// toolKinds are such files in groups that also hold real objects.
var toolKinds = []string{"v1 Config", "v1 Policy", "install.istio.io IstioOperator", "apiserver.k8s.io AdmissionConfiguration", "apiserver.k8s.io EgressSelectorConfiguration", "v1 EncryptionConfig"}

// mentionsManifest is a quick test that spares parsing most files that are not Kubernetes.
func mentionsManifest(text string) bool {
	return strings.Contains(text, "apiVersion") || typeWords.MatchString(legible.Replace(text))
}

const noBreakSpace = "\u00a0"

// legible undoes what makes a manifest unreadable as a whole, so that it can be recognised and
// reported: UTF-16 that lacks a byte order mark, and the spaces of a web page.
var legible = strings.NewReplacer("\x00", "", noBreakSpace, " ")

func (d *Document) looksLikeManifest() bool {
	if d.isToolConfig() {
		return false
	}
	if items, isList := d.value.([]any); isList {
		return holdsObject(items)
	}
	return resemblesObject(d.topLevel())
}

func holdsObject(items []any) bool {
	return slices.ContainsFunc(items, func(item any) bool { return hasType(item) && resemblesObject(item) })
}

// topLevel returns the document's outermost map, or as much of it as can be guessed when it is unreadable.
func (d *Document) topLevel() map[string]any {
	fields, isMap := d.value.(map[string]any)
	if d.err == nil && (isMap || !strings.Contains(d.text, noBreakSpace)) {
		return fields
	}
	return d.guessTopLevel()
}

func (d *Document) guessTopLevel() map[string]any {
	text := d.text
	if len(text) > glanceSize {
		const end = glanceSize / 8 // kubectl writes a list's kind after its items.
		text = text[:end] + "\n " + text[len(text)-end:]
	}
	fields := map[string]any{}
	for _, match := range slices.Backward(outermostKeys(legible.Replace(text))) {
		fields[match[1]] = match[2]
		if strings.EqualFold(match[1], "metadata") {
			fields[match[1]] = map[string]any{"name": "unread"}
		}
	}
	return fields
}

// outermostKeys leaves out what is indented further than the first key, such as a manifest in a block of text.
func outermostKeys(text string) (matches [][]string) {
	const enough = 100
	if startsLikeJSON(text) && !strings.HasPrefix(strings.TrimSpace(text), "{{") && !strings.HasPrefix(strings.TrimSpace(text), "{%") {
		return flowKey.FindAllStringSubmatch(text, enough)
	}
	outermost := -1
	for line := range strings.Lines(text) {
		key := strings.TrimLeft(line, " \t")
		if indent := len(line) - len(key); hasContent(key) && (outermost < 0 || indent <= outermost) && len(matches) < enough {
			outermost = max(outermost, indent)
			if match := blockKey.FindStringSubmatch(key); match != nil {
				matches = append(matches, match)
			}
		}
	}
	return matches
}

func hasType(value any) bool {
	return typeProblem(value) == ""
}

// resemblesObject tells a manifest, even one that lacks its apiVersion or kind, from other YAML that has such keys.
func resemblesObject(value any) bool {
	fields, _ := value.(map[string]any)
	apiVersion, kind := manifest.Text(inAnyCase(fields, "apiVersion")), manifest.Text(inAnyCase(fields, "kind"))
	metadata, spec := manifest.Map(inAnyCase(fields, "metadata")), manifest.Map(inAnyCase(fields, "spec"))
	named, typed := manifest.Text(inAnyCase(metadata, "name")) != "", kindForm.MatchString(kind)
	switch versioned := apiVersionForm.MatchString(apiVersion); {
	case versioned && kind != "":
		return metadata != nil || spec != nil || fields["items"] != nil || (typed && mayBeBuiltIn(apiVersion))
	case (versioned || typed) && holdsObject(manifest.List(fields, "items")):
		return true
	case versioned:
		return named || spec != nil
	case typed:
		return named || (metadata != nil && spec != nil)
	default:
		return named && spec != nil && apiVersion == "" && fields["spec"] != nil
	}
}

func inAnyCase(fields map[string]any, key string) any {
	if value, found := fields[key]; found {
		return value
	}
	return fields[otherCase(fields, key)]
}

// otherCase returns the key of fields that differs from key only in case, or "".
func otherCase(fields map[string]any, key string) (found string) {
	for written := range fields {
		if written != key && strings.EqualFold(written, key) {
			found = max(found, written)
		}
	}
	return found
}

// mayBeBuiltIn is false for a bare version other than v1, which Talos and other programs give their configuration.
func mayBeBuiltIn(apiVersion string) bool {
	group, _, _ := strings.Cut(apiVersion, "/")
	return slices.Contains([]string{"v1", "apps", "autoscaling", "batch", "extensions", "policy"}, group) || strings.HasSuffix(group, ".k8s.io")
}

func (d *Document) isToolConfig() bool {
	fields := d.topLevel()
	group, _, _ := strings.Cut(manifest.Text(fields, "apiVersion"), "/")
	return slices.Contains(toolKinds, group+" "+manifest.Text(fields, "kind")) || slices.ContainsFunc(toolGroups, func(tool string) bool {
		rest, found := strings.CutSuffix(group, tool)
		return found && (rest == "" || strings.HasSuffix(rest, "."))
	})
}
