# METADATA
# title: ServiceAccount does not allow the Secret
# description: >-
#   A ServiceAccount with the annotation `kubernetes.io/enforce-mountable-secrets` lets its pods use only the Secrets
#   that it lists.
# custom:
#   severity: error
#   remedy: List the Secret in the ServiceAccount.
#   kinds: [Workload]
#   native: true
package policy.unmountable_secret
