package builtin

import (
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// MeansTheSame reports whether an object of a removed version, all of whose fields the preferred version has, needs nothing
// but the new apiVersion. It does not where that version requires more, or would read what is left out in another way.
func MeansTheSame(object *manifest.Object) bool {
	spec := manifest.Map(object.Value, "spec")
	switch version := object.Version(); object.Kind {
	case "Deployment", "ReplicaSet":
		return spec["selector"] != nil
	case "DaemonSet", "StatefulSet":
		// Pods were only replaced when they were deleted.
		return spec["selector"] != nil && (version != "v1beta1" || manifest.Text(spec, "updateStrategy", "type") != "")
	case "PodDisruptionBudget":
		// An empty selector took no pod, and now takes all.
		return len(manifest.Map(spec, "selector", "matchLabels"))+len(manifest.List(spec, "selector", "matchExpressions")) > 0
	case "Ingress":
		return !slices.ContainsFunc(manifest.List(spec, "rules"), func(rule any) bool { return !allHave(manifest.List(rule, "http", "paths"), "pathType") })
	case "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration":
		return allHave(manifest.List(object.Value, "webhooks"), "admissionReviewVersions", "failurePolicy", "matchPolicy", "sideEffects", "timeoutSeconds")
	case "CertificateSigningRequest":
		return allHave([]any{spec}, "signerName", "usages")
	case "CustomResourceDefinition", "Event":
		return false
	}
	return true
}

func allHave(items []any, keys ...string) bool {
	return !slices.ContainsFunc(items, func(item any) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return manifest.Map(item)[key] == nil })
	})
}
