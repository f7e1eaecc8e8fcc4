# METADATA
# title: Hook runs before what it needs exists
# description: >-
#   Helm waits for a pre-install hook before it makes the release's other objects, and Argo CD does so for a PreSync hook.
#   A hook that needs one of them never starts. Under Argo CD it is a warning, since an earlier sync may have made the object.
# custom:
#   severity: error
#   kinds: [Job, Pod]
#   needs: [ConfigMap, Secret, ServiceAccount, PersistentVolumeClaim]
#   needs_deployer: true
#   remedy: Make the object a hook of the same event with a lower weight or wave, or run this hook later.
package policy.early_hook

import data.lib.facts
import data.lib.index
import data.lib.inventory
import data.lib.references
import data.lib.relations

findings contains object.union(references.lowered_by([_phase | _phase == "PreSync"]), finding) if {
	_is_early(input.object)
	some link in _first_links
	maker := _maker(link)
	facts.sibling(maker)
	_comes_later(inventory.resolve(maker))
	finding := {
		"msg": sprintf("this %s hook needs %s %q, which %s makes only after it, so a first %s hangs", [
			_phase, link.kind, link.name, facts.applier_name, {"PreSync": "sync", "pre-install": "install"}[_phase],
		]),
		"path": link.path,
		"related": [object.union(maker, {"msg": "made later"})],
	}
}

_phase := {"argocd": "PreSync", "helm": "pre-install"}[facts.applier]

# One link for each object that the pod cannot start without.
_first_links contains link if {
	some link in _needed
	link.path == min({other.path | some other in _needed; [other.kind, other.name] == [link.kind, link.name]})
}

_needed contains object.filter(link, ["kind", "namespace", "name", "path"]) if {
	some link in relations.links
	link.relation in {"env", "env from", "mounts", "runs as"}
	not link.optional
}

_maker(link) := ref if {
	ref := relations.target(link)
} else := index.produced[link.namespace][link.kind][link.name][0]

_comes_later(resource) if not _is_early(resource)

_comes_later(resource) if _rank(resource) > _rank(input.object)

_is_early(resource) if {
	_phase == "PreSync"
	"presync" in _events(resource, "argocd.argoproj.io/hook")
} else if {
	_phase == "PreSync"
	_events(resource, "argocd.argoproj.io/hook") == set()
	count(_events(resource, "helm.sh/hook") & {"pre-install", "pre-upgrade"}) > 0
} else if {
	_phase == "pre-install"
	"pre-install" in _events(resource, "helm.sh/hook")
}

_events(resource, key) := {lower(trim_space(event)) | some event in split(resource.metadata.annotations[key], ",")}

_rank(resource) := to_number(resource.metadata.annotations["argocd.argoproj.io/sync-wave"]) if {
	_phase == "PreSync"
} else := to_number(resource.metadata.annotations["helm.sh/hook-weight"]) if {
	resource.metadata.annotations
} else := 0
