package review

import (
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const (
	fluxGroup     = "kustomize.toolkit.fluxcd.io"
	operatorGroup = "fluxcd.controlplane.io"
)

// isDeletedHook reports whether a hook is gone by the time that it is applied again. An explicit policy replaces the default, which deletes it.
func isDeletedHook(object *manifest.Object) bool {
	helmPolicies, argoPolicies := object.Annotated("helm.sh/hook-delete-policy"), object.Annotated("argocd.argoproj.io/hook-delete-policy")
	deletes := func(policies ...[]string) bool {
		all := slices.Concat(policies...)
		return len(all) == 0 || slices.ContainsFunc(all, func(policy string) bool {
			return slices.Contains([]string{"beforehookcreation", "hooksucceeded"}, strings.ToLower(strings.ReplaceAll(policy, "-", "")))
		})
	}
	if hooks := object.Annotated(manifest.ArgoHook); len(hooks) > 0 && object.MayBeAppliedBy(manifest.ArgoCD) {
		return slices.Contains(hooks, "Skip") || deletes(argoPolicies, helmPolicies)
	}
	events := object.Annotated(manifest.HelmHook)
	if len(events) == 0 || !object.MayBeAppliedBy(manifest.Helm, manifest.ArgoCD) {
		return false
	}
	if object.Delivery.Applier == manifest.ArgoCD {
		return deletes(argoPolicies, helmPolicies)
	}
	// An upgrade applies no other hook.
	return deletes(helmPolicies) || !slices.Contains(events, "pre-upgrade") && !slices.Contains(events, "post-upgrade")
}

// isLeftAlone reports whether Flux never updates the object.
func isLeftAlone(object *manifest.Object) bool {
	return object.MayBeAppliedBy(manifest.Flux) && (object.IsMarked(fluxGroup+"/ssa", "IfNotPresent") || object.IsMarked(fluxGroup+"/ssa", "Ignore") ||
		object.IsMarked(fluxGroup+"/reconcile", "disabled"))
}

// forcer names the applier if it deletes an object whose update is refused, and creates it again.
func forcer(object *manifest.Object) string {
	owner := object.Delivery.Owner
	isForced := object.IsMarked(fluxGroup+"/force", "enabled") || object.IsMarked(operatorGroup+"/force", "enabled") ||
		owner != nil && (manifest.IsTrue(owner.Value, "spec", "force") || owner.IsMarked(operatorGroup+"/force", "enabled"))
	if isForced && object.MayBeAppliedBy(manifest.Flux) {
		return "Flux"
	}
	// Server-side apply has no force of this kind.
	isServerSide := object.HasSyncOption(owner, "ServerSideApply=true") && !object.HasSyncOption(owner, "Replace=true")
	if object.HasSyncOption(owner, "Force=true") && !isServerSide && object.MayBeAppliedBy(manifest.ArgoCD) {
		return "Argo CD"
	}
	return ""
}

// holdsData reports whether deleting an object loses what no manifest can bring back.
func holdsData(object *manifest.Object) bool {
	return lostWith(object) != "" || object.Is("", "PersistentVolume")
}

// WayRound says how an object's applier gets past a refused update. It is empty where that would lose data.
func WayRound(object *manifest.Object) string {
	switch delivery := object.Delivery; {
	case holdsData(object):
		return ""
	case delivery.Applier == manifest.Flux && delivery.Owner != nil && delivery.Owner.Group() == operatorGroup:
		return "To have Flux delete and recreate it, annotate it with `" + operatorGroup + "/force: enabled`."
	case delivery.Applier == manifest.Flux:
		return "To have Flux delete and recreate it, annotate it with `" + fluxGroup + "/force: enabled`, or set `force: true` in its Kustomization."
	case delivery.Applier == manifest.ArgoCD && object.IsHook():
		return "To have Argo CD recreate the hook, add `BeforeHookCreation` to its delete policy, or give it a `generateName`."
	case delivery.Applier == manifest.ArgoCD:
		return "To have Argo CD delete and recreate it, annotate it with `argocd.argoproj.io/sync-options: Force=true,Replace=true`."
	case delivery.Applier == manifest.Helm && object.IsHook():
		return "To have Helm recreate the hook, add `before-hook-creation` to its `helm.sh/hook-delete-policy`."
	case delivery.Applier == manifest.Helm && object.Is("batch", "Job"):
		return "To have Helm recreate it on each upgrade, make it a hook with `helm.sh/hook: post-install,post-upgrade`."
	case delivery.Applier == manifest.Helm:
		return "Helm cannot recreate it, not even when forced, so delete it before the upgrade."
	default:
		return "To keep its name, delete it first, as `kubectl replace --force` does."
	}
}
