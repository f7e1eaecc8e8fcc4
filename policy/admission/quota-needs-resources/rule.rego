# METADATA
# title: Container lacks an amount that a ResourceQuota counts
# description: >-
#   Where a ResourceQuota limits CPU or memory, the server refuses a pod unless each container states that request or
#   limit, or gets it from a LimitRange.
# custom:
#   severity: error
#   remedy: Set the amounts on the container, or give the namespace a LimitRange with defaults.
#   kinds: [Workload]
#   native: true
package policy.quota_needs_resources
