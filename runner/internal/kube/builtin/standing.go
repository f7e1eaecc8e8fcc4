package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// The rules on an object's apiVersion and kind.
const (
	RuleUnknownKind   = "unknown-kind"
	RuleRemovedAPI    = "removed-api"
	RuleDeprecatedAPI = "deprecated-api"
)

// Standing reports a version of the kind that a Kubernetes version does not serve, or has deprecated.
func (k *Kind) Standing(name string, minor int) (manifest.Finding, bool) {
	version, exists := k.Version(name)
	if exists && version.servedBy(minor) && !version.deprecatedBy(minor) {
		return manifest.Finding{}, false
	}
	finding := manifest.Finding{Rule: RuleUnknownKind, Path: manifest.Path{"apiVersion"}}
	subject := hint.Shorten(k.APIVersion(name)) + " " + k.Kind
	switch {
	case !exists:
		finding.Message = fmt.Sprintf("there is no %s in %s", k.Kind, hint.Literal(k.APIVersion(name)))
	case version.removedBy(minor):
		finding.Rule = RuleRemovedAPI
		finding.Message = fmt.Sprintf("%s was removed in Kubernetes 1.%d", subject, version.Removed)
	case version.Introduced > minor:
		finding.Message = fmt.Sprintf("%s arrives in Kubernetes 1.%d, and 1.%d does not serve it", subject, version.Introduced, minor)
		finding.Remedy = "Use an API version that the cluster serves, or pass the cluster's version as --kubernetes-version."
	default:
		finding.Rule = RuleDeprecatedAPI
		finding.Message = fmt.Sprintf("%s is deprecated since Kubernetes 1.%d", subject, version.Deprecated)
		if version.Removed != 0 {
			finding.Message += fmt.Sprintf(" and goes in 1.%d", version.Removed)
		}
	}
	if kind, better := k.Preferred(minor); kind != nil && (kind != k || better.Name != name) {
		finding.Message += ": use " + kind.APIVersion(better.Name)
	} else if successor := successors[k.Kind]; successor != "" {
		finding.Message += ": use " + successor
		finding.Remedy = "Replace the object, since its kind has no newer version."
	}
	return finding, true
}

// Kinds that clients accept under the bare version v1: kubeconfig files, and OpenShift's from before it had groups.
var clientKinds = []string{
	"Build", "BuildConfig", "ClusterRoleBindingRestriction", "Config", "DeploymentConfig", "Group", "Image", "ImageStream", "ImageStreamImport",
	"ImageStreamTag", "List", "OAuthClient", "Project", "ProjectRequest", "Route", "SecurityContextConstraints", "Template", "User",
}

// Mistaken judges a kind that is neither built in nor defined by a known CRD.
// It reports one that no CRD could define, and warns of a near miss of a built-in group.
func Mistaken(ref manifest.Ref, minor int) (manifest.Finding, bool) {
	group := ref.Group()
	if ref.APIVersion == "v1" && slices.Contains(clientKinds, ref.Kind) {
		return manifest.Finding{}, false
	}
	var siblings, everyName []string
	for _, kind := range All() {
		if everyName = append(everyName, kind.Kind); kind.Group == group {
			siblings = append(siblings, kind.Kind)
		}
	}
	finding := manifest.Finding{
		Rule:    RuleUnknownKind,
		Message: fmt.Sprintf("there is no kind %s in %s", hint.Literal(ref.Kind), hint.Literal(ref.APIVersion)),
		Path:    manifest.Path{"kind"},
	}
	// A CRD's group must have a dot.
	reserved := len(siblings) > 0 || !strings.Contains(group, ".")
	for _, kind := range Named(ref.Kind) {
		if !reserved && hint.Closest(group, []string{kind.Group}, hint.Slip) == "" {
			continue
		}
		if !reserved {
			finding.Severity = manifest.Warning
		}
		finding.Path = manifest.Path{"apiVersion"}
		if home, version := kind.Preferred(minor); home != nil {
			finding.Message += ": use " + home.APIVersion(version.Name)
		}
		return finding, true
	}
	if len(siblings) == 0 {
		return manifest.Finding{}, false
	}
	if meant := hint.Closest(ref.Kind, append(siblings, everyName...), hint.Loose); meant != "" {
		finding.Message += fmt.Sprintf(": did you mean `%s`?", meant)
		if strings.EqualFold(meant, ref.Kind) && slices.Contains(siblings, meant) {
			finding.Edit = &manifest.Edit{Path: finding.Path, Value: meant}
		}
	} else if group == "" && strings.Contains(ref.APIVersion, ".") {
		finding.Path = manifest.Path{"apiVersion"}
		finding.Message += ": an apiVersion is a group, a slash and a version"
	}
	return finding, true
}
