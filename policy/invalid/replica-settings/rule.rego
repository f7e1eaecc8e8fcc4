# METADATA
# title: Replica count or rollout timing is out of range
# description: >-
#   Counts and durations cannot be negative, and a rollout's deadline must leave a pod the time to become ready.
# custom:
#   severity: error
#   kinds: [DaemonSet, Deployment, ReplicaSet, ReplicationController, StatefulSet, argoproj.io/Rollout]
#   when: [replicas, minReadySeconds, revisionHistoryLimit, progressDeadlineSeconds]
#   remedy: Set a value in the range.
package policy.replica_settings

import data.lib.fields

findings contains fields.bad_value(["spec", key], value, "must be 0 or more") if {
	some key in ["replicas", "minReadySeconds", "revisionHistoryLimit"]
	value := input.object.spec[key]
	value < 0
	is_number(value)
	[input.object.kind, key] != ["StatefulSet", "revisionHistoryLimit"]
}

findings contains fields.bad_value(["spec", "progressDeadlineSeconds"], deadline, words) if {
	deadline := input.object.spec.progressDeadlineSeconds
	ready := max({0} | {seconds | seconds := input.object.spec.minReadySeconds})
	deadline - ready <= 0
	words := sprintf("must be greater than minReadySeconds, which is %d", [ready])
}

findings contains fields.bad_value(["spec", "minReadySeconds"], ready, words) if {
	ready := input.object.spec.minReadySeconds
	ready - 600 >= 0
	not input.object.spec.progressDeadlineSeconds
	[input.object.apiVersion, input.object.kind] in {["apps/v1", "Deployment"], ["argoproj.io/v1alpha1", "Rollout"]}
	words := "must be less than progressDeadlineSeconds, which defaults to 600"
}
