# METADATA
# title: PodDisruptionBudget selects no pods
# description: A budget that selects nothing protects nothing from eviction.
# custom:
#   severity: warning
#   kinds: [PodDisruptionBudget]
#   needs: [Workload]
#   remedy: Give the selector the labels of the pod template, or remove the budget.
package policy.dangling_poddisruptionbudget

import data.lib.references

findings := references.unselected("protects")
