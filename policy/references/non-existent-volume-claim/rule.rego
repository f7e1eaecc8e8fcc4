# METADATA
# title: Pod uses a missing PersistentVolumeClaim
# description: A pod stays pending until its claims exist.
# custom:
#   severity: error
#   kinds: [Workload]
#   needs: [PersistentVolumeClaim, StatefulSet]
#   when: [persistentVolumeClaim]
#   remedy: Correct the name, add the claim, or declare it under `external` in the config.
package policy.non_existent_volume_claim

import data.lib.references

findings contains finding if {
	some finding in references.findings_for({link |
		some link in references.broken
		link.kind == "PersistentVolumeClaim"
		link.relation == "mounts"
	})
}
