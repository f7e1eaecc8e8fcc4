# METADATA
# title: Resources are outside a LimitRange
# description: >-
#   A LimitRange of the namespace bounds what a container, a pod or a claim may ask for, and the server refuses what
#   is outside. A workload is accepted, but none of its pods start.
# custom:
#   severity: error
#   remedy: Ask for an amount within the bounds, or widen the LimitRange.
#   kinds: [Workload, PersistentVolumeClaim]
#   native: true
package policy.outside_limit_range
