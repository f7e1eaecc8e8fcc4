# METADATA
# title: Rollout names something that is missing
# description: >-
#   The controller marks a Rollout invalid, and does not progress it, while a Service, workload, router or
#   analysis template that it names is missing.
# custom:
#   severity: error
#   kinds: [argoproj.io/Rollout]
#   needs:
#     - Service
#     - Deployment
#     - ReplicaSet
#     - PodTemplate
#     - Ingress
#     - argoproj.io/AnalysisTemplate
#     - argoproj.io/ClusterAnalysisTemplate
#     - networking.istio.io/VirtualService
#     - networking.istio.io/DestinationRule
#   remedy: Correct the name, add the object, or declare it under `external` in the config.
package policy.dangling_rollout

import data.lib.references

findings contains finding if some finding in references.findings_of({"analysis", "borrows template", "steers"})
