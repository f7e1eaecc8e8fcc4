package infer

import (
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Doubts lists the reasons why a finding about an object may not hold for what its cluster gets.
func Doubts(finding *manifest.Finding) []manifest.Doubt {
	return slices.Concat(placeholderDoubts(finding), patchDoubts(finding), namespaceDoubts(finding))
}

// placeholderDoubts doubts a finding about a field that holds a placeholder, unless its deployer is known, and so what fills it.
func placeholderDoubts(finding *manifest.Finding) []manifest.Doubt {
	if finding.Object.Delivery.Claimed {
		return nil
	}
	var texts []string
	if len(finding.Path) > 0 {
		texts = append(texts, manifest.Text(finding.Path[len(finding.Path)-1]))
	}
	value := finding.Path.Lookup(finding.Object.Value)
	// A bad key is reported at the key or at its map, and a selector as a whole.
	for key, field := range manifest.Map(value) {
		texts = append(texts, key)
		if finding.Reference != nil {
			texts = append(texts, manifest.Text(field))
		}
	}
	if slices.ContainsFunc(append(texts, manifest.Text(value)), deploy.HasPlaceholder) {
		return []manifest.Doubt{deploy.PlaceholderDoubt}
	}
	return nil
}

// patchDoubts doubts what is absent from an object that is laid over one in the cluster. If it is plainly only a part, the
// rest may mend any fault but one of its own fields' names and types.
func patchDoubts(finding *manifest.Finding) []manifest.Doubt {
	object := finding.Object
	if finding.OfLoading || object.Name == "" || !mayBePatch(object) {
		return nil
	}
	if finding.Path.Lookup(object.Value) == nil || kube.LacksEssentials(object) && finding.Category != "schema" {
		return []manifest.Doubt{{Why: "it is marked to be merged into an object of the cluster, which may have the rest"}}
	}
	return nil
}

// mayBePatch looks for the marks that Flux and Argo CD ask for on a manifest that holds only some fields.
func mayBePatch(object *manifest.Object) bool {
	owner := object.Delivery.Owner
	return object.MayBeAppliedBy(manifest.Flux) && object.IsMarked("kustomize.toolkit.fluxcd.io/ssa", "Merge") ||
		object.MayBeAppliedBy(manifest.ArgoCD) && object.HasSyncOption(owner, "ServerSideApply=true") && object.HasSyncOption(owner, "Validate=false")
}

// namespaceDoubts doubts an absent target if the nearest candidate is in another namespace, and one of the two has yet to get its own.
func namespaceDoubts(finding *manifest.Finding) []manifest.Doubt {
	awaits := func(object *manifest.Object) bool {
		return object.Delivery.AwaitsNamespace && object.Namespace != "" && object.Text("metadata", "namespace") == ""
	}
	if finding.Reference != nil && finding.Reference.Absent && slices.ContainsFunc(finding.Related, func(other manifest.Related) bool {
		return other.Object != nil && other.Object.Namespace != finding.Object.Namespace && awaits(other.Object) != awaits(finding.Object)
	}) {
		return []manifest.Doubt{{Why: "one of the two names no namespace, and may get the other's from a deployer that is not seen"}}
	}
	return nil
}
