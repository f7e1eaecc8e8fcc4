# METADATA
# title: Volume claim is invalid
# description: >-
#   A claim, or a StatefulSet's template for one, needs an access mode and a size, and well-formed names for its
#   class and source.
# custom:
#   severity: error
#   kinds: [PersistentVolumeClaim, StatefulSet]
#   remedy: Complete or correct the claim.
package policy.volume_claim

import data.lib.claims
import data.lib.fields

findings contains finding if {
	input.object.kind == "PersistentVolumeClaim"
	some finding in claims.check(_stored(_without_foreign_source), ["spec"])
}

# Before 1.34 the StatefulSet is accepted, and then gets no claims and no pods.
findings contains fields.error_since("StatefulSet templates checked", finding) if {
	some position, template in input.object.spec.volumeClaimTemplates
	path := ["spec", "volumeClaimTemplates", position]
	metadata := object.get(template, "metadata", {})

	named := fields.check(metadata, array.concat(path, ["metadata"]), _template_metadata)
	some finding in (named | claims.check(object.get(template, "spec", {}), array.concat(path, ["spec"])))
}

_template_metadata := {"required": ["name"], "fields": {"name": {"format": "dns_label"}}}

# A stock server drops a claim's source in another namespace unread.
_without_foreign_source := object.remove(input.object.spec, ["dataSourceRef"]) if {
	input.object.spec.dataSourceRef.namespace != ""
} else := object.get(input.object, "spec", {})

# It also drops a lone dataSource that is neither a claim nor a snapshot.
_stored(spec) := object.remove(spec, ["dataSource"]) if {
	not spec.dataSourceRef
	source := [object.get(spec.dataSource, "apiGroup", ""), object.get(spec.dataSource, "kind", "")]
	not source in {["", "PersistentVolumeClaim"], ["snapshot.storage.k8s.io", "VolumeSnapshot"]}
} else := spec
