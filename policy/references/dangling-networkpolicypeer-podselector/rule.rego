# METADATA
# title: NetworkPolicy peer selects no pods
# description: >-
#   A peer that selects nothing admits no traffic. Without a `namespaceSelector` it looks only in the policy's own
#   namespace.
# custom:
#   severity: warning
#   kinds: [NetworkPolicy]
#   needs: [Workload]
#   when: [from, to]
#   remedy: >-
#     Give the peer the labels of the pod template, and a `namespaceSelector` if the pods are in another namespace.
#   kube_linter: dangling-networkpolicypeer-podselector
package policy.dangling_networkpolicypeer_podselector

import data.lib.references

findings contains finding if some finding in references.unselected("allows")
