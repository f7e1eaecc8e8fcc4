# METADATA
# title: Object is too large for client-side apply
# description: >-
#   Client-side apply stores a copy of the object in an annotation, and an object's annotations may hold 256 KiB. Large
#   CRDs and dashboards pass that. Argo CD applies that way by default. The rule is silent where the way is not known.
# custom:
#   severity: error
#   kinds: [Any]
#   needs_deployer: true
#   remedy: Add `ServerSideApply=true` to the Application's `syncOptions`, or to the object's `argocd.argoproj.io/sync-options`.
package policy.client_side_apply

import data.lib.facts

findings contains {"msg": msg, "path": ["metadata", "name"]} if {
	facts.method == "client-side"
	size := count(json.marshal(input.object))
	size > 256 * 1024
	msg := sprintf("%s applies client-side, and the object's %d KiB do not fit in the 256 KiB of its annotations", [
		facts.applier_name, floor(size / 1024),
	])
}
