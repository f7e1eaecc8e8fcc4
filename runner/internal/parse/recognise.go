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

	// topKey finds a key of the outermost map in text that cannot be parsed, be it YAML or JSON.
	topKey = regexp.MustCompile(`(?m)(?:^(apiVersion|kind|metadata)|["'](apiVersion|kind|metadata)["']|^\{\s*(apiVersion|kind)|,\s*(kind|metadata))[ \t]*:[ \t]*["']?([\w./-]*)`)
)

// toolGroups are the API groups, and their parents, of files that borrow Kubernetes' form but are read by a program, not applied.
var toolGroups = []string{
	"audit.k8s.io", "backstage.io", "builtin", "config.k8s.io", "config.kubernetes.io", "ctlptl.dev", "eksctl.io",
	"hooks.kuttl.dev", "k0sctl.k0sproject.io", "k3d.io", "kind.sigs.k8s.io", "kind.x-k8s.io", "kpt.dev", "krew.googlecontainertools.github.com", "kubeadm.k8s.io",
	"kuttl.dev", "cli.kyverno.io", "chainsaw.kyverno.io", "skaffold", "tanka.dev", "client.authentication.k8s.io",
}

// toolKinds are such files in groups that also hold real objects.
var toolKinds = []string{"v1 Config", "v1 Policy", "install.istio.io IstioOperator", "apiserver.k8s.io AdmissionConfiguration", "apiserver.k8s.io EgressSelectorConfiguration", "v1 EncryptionConfig"}

// mentionsManifest is a quick test that spares parsing most files that are not Kubernetes.
func mentionsManifest(text string) bool {
	return strings.Contains(text, "apiVersion") || typeWords.MatchString(withoutNULs(text))
}

// withoutNULs makes UTF-16 that lacks a byte order mark legible enough to be recognised and reported.
func withoutNULs(text string) string {
	return strings.ReplaceAll(text, "\x00", "")
}

func (d *Document) looksLikeManifest() bool {
	if d.isToolConfig() {
		return false
	}
	if items, isList := d.value.([]any); isList {
		return slices.ContainsFunc(items, func(item any) bool { return hasType(item) && resemblesObject(item) })
	}
	return resemblesObject(d.topLevel())
}

// topLevel returns the document's value, or as much of its outermost map as can be guessed when it is unreadable.
func (d *Document) topLevel() any {
	if d.err == nil {
		return d.value
	}
	fields := map[string]any{}
	for _, match := range slices.Backward(topKey.FindAllStringSubmatch(withoutNULs(d.text), 100)) {
		fields[strings.Join(match[1:5], "")] = match[5]
	}
	if fields["metadata"] != nil {
		fields["metadata"] = map[string]any{"name": "unread"}
	}
	return fields
}

func hasType(value any) bool {
	return typeProblem(value) == ""
}

// resemblesObject tells a manifest, even one that lacks its apiVersion or kind, from other YAML that has such keys.
func resemblesObject(value any) bool {
	fields, _ := value.(map[string]any)
	ref := manifest.NewObject(fields, nil).Ref
	_, hasMetadata := fields["metadata"].(map[string]any)
	_, hasSpec := fields["spec"].(map[string]any)
	versioned, typed := apiVersionForm.MatchString(ref.APIVersion), kindForm.MatchString(ref.Kind)
	switch {
	case versioned && ref.Kind != "":
		return hasMetadata || hasSpec || fields["items"] != nil || (typed && mayBeBuiltIn(ref.Group()))
	case versioned:
		return ref.Name != "" || hasSpec
	case typed:
		return ref.Name != "" || (hasMetadata && hasSpec)
	default:
		return ref.Name != "" && hasSpec && ref.APIVersion == ""
	}
}

func mayBeBuiltIn(group string) bool {
	return slices.Contains([]string{"", "apps", "autoscaling", "batch", "extensions", "policy"}, group) || strings.HasSuffix(group, ".k8s.io")
}

func (d *Document) isToolConfig() bool {
	fields, _ := d.topLevel().(map[string]any)
	ref := manifest.NewObject(fields, nil).Ref
	group, _, _ := strings.Cut(ref.APIVersion, "/")
	return slices.Contains(toolKinds, group+" "+ref.Kind) || slices.ContainsFunc(toolGroups, func(tool string) bool {
		return group == tool || strings.HasSuffix(group, "."+tool)
	})
}
