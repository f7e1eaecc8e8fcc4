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

// weighLabel lowers the finding for a label that is no string, if Flux applies it. Flux adds labels of its own to every object,
// and starts from none when it cannot read those that are there.
func weighLabel(finding *manifest.Finding) {
	labels := manifest.Path{"metadata", "labels"}
	if finding.Rule == "wrong-type" && finding.Object != nil && finding.Object.Delivery.Applier == manifest.Flux && finding.Path.Within(labels) && len(finding.Path) > len(labels) {
		*finding = finding.Doubted(manifest.Doubt{Why: "Flux applies the object all the same, but without any of its labels"})
	}
}
