# METADATA
# title: Field is dropped by this version
# description: >-
#   The targeted Kubernetes knows the field, but its feature gate is off by default. A stock server accepts the object
#   and stores it without the field, and the other rules judge it so.
# custom:
#   severity: warning
#   kinds: [Any]
#   native: true
#   remedy: >-
#     Remove the field, or pass the cluster's version as --kubernetes-version. If the cluster has the gate on, disable
#     this rule.
package policy.dropped_field
