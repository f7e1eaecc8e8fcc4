package check

import (
	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// sayWhatTheApplierDoes adds to the remedy for an unknown field, which some appliers refuse and others drop.
func sayWhatTheApplierDoes(finding *manifest.Finding) {
	if finding.Rule != "unknown-field" || finding.Object == nil {
		return
	}
	switch delivery := finding.Object.Delivery; {
	case delivery.Applier == manifest.Flux && kube.IsBuiltIn(finding.Object.GroupKind()):
		finding.Remedy += " Flux drops the field without a word."
	case delivery.Method == manifest.ServerSide:
		finding.Remedy += " The object is applied server-side, so the server refuses it."
	case delivery.Applier == manifest.ArgoCD:
		finding.Remedy += " Argo CD applies the object without the field."
	}
}
