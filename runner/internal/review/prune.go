package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const rulePruned = "pruned-data"

// lostWith says what goes when an object is deleted, if that is more than the object.
func lostWith(object *manifest.Object) string {
	switch {
	case object.Is("", "PersistentVolumeClaim"):
		return "its volume's data, unless the volume is retained"
	case object.Is("", "Namespace"):
		return "everything in it"
	case object.Is("apiextensions.k8s.io", "CustomResourceDefinition"):
		return "every object of its kind"
	}
	return ""
}

// Pruned warns of the claims, Namespaces and CRDs that the change removes and their applier then deletes. blind is what is not seen after it.
func (p *Pairing) Pruned(blind Blind) (findings []manifest.Finding) {
	for _, cluster := range p.Before {
		for _, old := range p.Removed(cluster) {
			if lostWith(old) == "" || old.Delivery.IsUndeployed() || blind.Hides(old, cluster) {
				continue
			}
			guard := p.guardAgainstDeletion(old, cluster, len(ownersOf(old)))
			if guard == "" {
				continue
			}
			name := map[manifest.Applier]string{manifest.Flux: "Flux", manifest.ArgoCD: "Argo CD", manifest.Helm: "Helm"}[old.Delivery.Applier]
			finding := manifest.Finding{
				Rule: rulePruned, Object: old, Sets: []string{cmp.Or(cluster.Other, cluster).Name()},
				Message: fmt.Sprintf("the change removes this %s, so %s deletes it, and with it %s", old.Kind, name, lostWith(old)),
				Remedy:  fmt.Sprintf("If it must stay, annotate it with `%s`, and let that be applied before you remove it.", guard),
			}
			// The file that it was in may be gone, so the finding lies at what does the deleting.
			for _, owner := range ownersOf(old) {
				if now := p.deployedAs(owner); now != nil {
					finding.Location = now.Origin.Locate(manifest.Path{"metadata", "name"})
					finding.Related = []manifest.Related{{Message: "where it was in the base", Object: old}}
					break
				}
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

// guardAgainstDeletion returns the annotation that would keep a removed object, or "" if its applier does not delete it anyway.
func (p *Pairing) guardAgainstDeletion(old *manifest.Object, cluster *Cluster, depth int) string {
	owner := old.Delivery.Owner
	now := p.deployedAs(owner)
	if owner != nil && now == nil && (depth == 0 || p.guardAgainstDeletion(owner, cluster, depth-1) == "") {
		return "" // The owner stays in the cluster.
	}
	deletes, guard := false, ""
	switch old.Delivery.Applier {
	case manifest.Helm:
		deletes, guard = helmDeletes(old) && (owner != nil || cluster.Other.hasUnit(old.Delivery.Unit)), "helm.sh/resource-policy: keep"
	case manifest.Flux:
		key := fluxGroup + "/prune"
		if owner != nil && owner.Is(operatorGroup, "ResourceSet") {
			key = operatorGroup + "/prune"
		}
		deletes, guard = owner != nil && fluxPrunes(owner, now) && !old.IsMarked(key, "disabled") && !old.IsMarked(fluxGroup+"/reconcile", "disabled"), key+": disabled"
	case manifest.ArgoCD:
		deletes, guard = owner != nil && argoDeletes(old, owner, now), "argocd.argoproj.io/sync-options: Prune=false,Delete=false"
	case manifest.Unclaimed:
	}
	if !deletes {
		return ""
	}
	return guard
}

func (c *Cluster) hasUnit(name string) bool {
	return c != nil && slices.ContainsFunc(manifest.ObjectsOf(c.Sets), func(object *manifest.Object) bool {
		return object.Delivery.Unit == name || object.Delivery.Applier == manifest.Helm && !object.Delivery.Claimed
	})
}

func isKeptByHelm(old *manifest.Object) bool {
	return strings.EqualFold(strings.TrimSpace(old.Annotation("helm.sh/resource-policy")), "keep")
}

// helmDeletes is false for what is no part of the release: hooks, and the files of crds/.
func helmDeletes(old *manifest.Object) bool {
	folder := "/" + path.Dir(fileOf(old)) + "/"
	isInCRDs := strings.Contains(folder, "/crds/") && !strings.Contains(folder, "/templates/")
	return !isKeptByHelm(old) && old.Annotation(manifest.HelmHook) == "" && !isInCRDs
}

// fluxPrunes is asked with the owner after the change, which is nil if that is deleted too.
func fluxPrunes(owner, now *manifest.Object) bool {
	if owner.Group() == operatorGroup {
		return true
	}
	if now != nil {
		return manifest.IsTrue(now.Value, "spec", "prune")
	}
	policy := cmp.Or(owner.Text("spec", "deletionPolicy"), "MirrorPrune")
	return policy != "Orphan" && (policy != "MirrorPrune" || manifest.IsTrue(owner.Value, "spec", "prune"))
}

func argoDeletes(old, owner, now *manifest.Object) bool {
	hasOption := func(name string) bool {
		return old.HasSyncOption(cmp.Or(now, owner), name+"=false") || old.HasSyncOption(cmp.Or(now, owner), name+"=confirm")
	}
	switch {
	case owner.Kind == "ApplicationSet":
		return now == nil || !slices.Contains([]string{"create-only", "create-update"}, now.Text("spec", "syncPolicy", "applicationsSync"))
	case now != nil:
		automated := manifest.Map(now.Value, "spec", "syncPolicy", "automated")
		return automated["prune"] == true && automated["enabled"] != false && !hasOption("Prune")
	}
	cascades := slices.ContainsFunc(manifest.Texts(owner.Value, "metadata", "finalizers"), func(name string) bool {
		return strings.HasPrefix(name, "resources-finalizer.argocd.argoproj.io")
	})
	if set := owner.Delivery.Owner; set != nil && set.Kind == "ApplicationSet" {
		cascades = cascades || !manifest.IsTrue(set.Value, "spec", "syncPolicy", "preserveResourcesOnDeletion")
	}
	return cascades && !hasOption("Delete") && !isKeptByHelm(old)
}
