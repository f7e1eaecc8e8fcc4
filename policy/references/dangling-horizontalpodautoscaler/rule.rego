# METADATA
# title: Autoscaler has no target
# description: A HorizontalPodAutoscaler whose target does not exist scales nothing.
# custom:
#   severity: error
#   kinds: [HorizontalPodAutoscaler]
#   needs: [Workload]
#   remedy: Make `scaleTargetRef` name the workload's apiVersion, kind and name, or remove the autoscaler.
#   kube_linter: dangling-horizontalpodautoscaler
package policy.dangling_horizontalpodautoscaler

import data.lib.references

findings contains finding if some finding in references.findings_of({"scales"})
