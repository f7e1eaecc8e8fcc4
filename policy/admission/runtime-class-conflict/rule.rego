# METADATA
# title: Pod conflicts with its RuntimeClass
# description: >-
#   The server adds a RuntimeClass's overhead and node selector to a pod, and refuses a pod that states others.
# custom:
#   severity: error
#   remedy: Remove the field from the pod, which gets it from the RuntimeClass.
#   kinds: [Workload]
#   native: true
package policy.runtime_class_conflict
