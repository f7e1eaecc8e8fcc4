# METADATA
# title: CRD drops the version that its objects are stored in
# description: >-
#   The API server remembers each version that a CRD has stored objects in, and refuses an update that no longer lists one of them.
# custom:
#   severity: error
#   kinds: [CustomResourceDefinition]
#   remedy: >-
#     Keep the version, with `storage: false`. Remove it in a later change, once the objects have been rewritten and it is gone
#     from the CRD's `status.storedVersions`.
package policy.stored_version

import data.lib.updates

findings contains {"msg": sprintf("objects are stored as %s, so it cannot be removed", [old.name]), "path": ["spec", "versions"]} if {
	some old in updates.before.spec.versions
	old.storage
	not old.name in [version.name | some version in updates.after.spec.versions]
}
