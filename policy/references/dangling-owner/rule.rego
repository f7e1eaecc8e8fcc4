# METADATA
# title: Owner is missing
# description: The garbage collector deletes an object whose owners do not exist.
# custom:
#   severity: warning
#   kinds: [Any]
#   needs: [Workload]
#   when: [ownerReferences]
#   remedy: Remove the owner reference, or add its owner.
package policy.dangling_owner

import data.lib.inventory
import data.lib.references
import data.lib.workloads

findings contains finding if {
	some finding in references.findings_for({link |
		some link in references.broken
		link.relation == "owns"
		_visible(link)
	})
}

_visible(_) if input.complete

# Where only some kinds are synced, an owner of another kind may well exist.
_visible(link) if workloads.kinds[inventory.bare_kind(link.kind)]
