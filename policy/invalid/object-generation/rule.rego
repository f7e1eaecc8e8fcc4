# METADATA
# title: Generation is negative
# description: >-
#   The server resets `metadata.generation` on most kinds. On these it keeps the value, which cannot be negative.
# custom:
#   severity: error
#   kinds: [APIService, ClusterRole, ClusterRoleBinding, ConfigMap, Endpoints, HorizontalPodAutoscaler, Lease, LimitRange,
#     Namespace, PersistentVolume, PersistentVolumeClaim, ResourceQuota, Role, RoleBinding, RuntimeClass, Secret, Service,
#     ServiceAccount, StorageClass]
#   when: [generation]
#   remedy: Remove `metadata.generation`.
package policy.object_generation

import data.lib.fields
import data.lib.versions

findings contains fields.bad_value(["metadata", "generation"], generation, "must be 0 or more") if {
	generation := input.object.metadata.generation
	generation < 0
	not _reset
}

_reset if {
	input.object.kind == "HorizontalPodAutoscaler"
	versions.has("autoscaler generation reset")
}
