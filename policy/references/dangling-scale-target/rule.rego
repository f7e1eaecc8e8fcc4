# METADATA
# title: VerticalPodAutoscaler or ScaledObject has no target
# description: An autoscaler whose target does not exist scales nothing.
# custom:
#   severity: error
#   kinds: [autoscaling.k8s.io/VerticalPodAutoscaler, keda.sh/ScaledObject]
#   needs: [Workload]
#   remedy: Name the workload's kind and name, or remove the autoscaler.
package policy.dangling_scale_target

import data.lib.references

findings contains finding if some finding in references.findings_of({"scales"})
