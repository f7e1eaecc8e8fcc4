# METADATA
# title: NetworkPolicy selects no pods
# description: A policy that selects nothing neither isolates nor admits anything.
# custom:
#   severity: warning
#   kinds: [NetworkPolicy]
#   needs: [Workload]
#   remedy: Give the selector the labels of the pod template, or remove the policy.
#   kube_linter: dangling-networkpolicy
package policy.dangling_networkpolicy

import data.lib.references

findings := references.unselected("isolates")
