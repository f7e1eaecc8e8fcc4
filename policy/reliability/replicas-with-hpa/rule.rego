# METADATA
# title: Autoscaled workload has fixed replicas
# description: Every apply resets the number of pods to `replicas`, whatever the autoscaler had chosen.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Remove `replicas`, and let the autoscaler's minimum stand for it.
#   kinds: [Workload]
#   needs: [HorizontalPodAutoscaler, keda.sh/ScaledObject]
#   when: [replicas]
package policy.replicas_with_hpa

import data.lib.scaling

findings contains {"msg": msg, "path": ["spec", "replicas"]} if {
	replicas := input.object.spec.replicas
	autoscaler := scaling.autoscalers(input.namespace, input.object)[0]

	msg := sprintf("replicas is fixed at %v, but %s %q scales it", [replicas, autoscaler.kind, autoscaler.metadata.name])
}
