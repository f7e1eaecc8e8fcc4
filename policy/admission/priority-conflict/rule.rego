# METADATA
# title: Priority differs from that of the PriorityClass
# description: >-
#   The server takes a pod's `priority` and `preemptionPolicy` from its PriorityClass, and refuses a pod that states
#   others. It also refuses a second class that is the global default.
# custom:
#   severity: error
#   remedy: Remove the field, and name a PriorityClass that has the value.
#   kinds: [Workload, PriorityClass]
#   native: true
package policy.priority_conflict
