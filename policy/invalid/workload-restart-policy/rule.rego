# METADATA
# title: Pod template's lifetime does not suit its controller
# description: >-
#   A Job's pods must be able to finish, so their restartPolicy is OnFailure or Never. Other controllers keep pods
#   running, so theirs is Always, with no deadline.
# custom:
#   severity: error
#   kinds: [CronJob, DaemonSet, Deployment, Job, ReplicaSet, ReplicationController, StatefulSet, argoproj.io/Rollout]
#   remedy: Set the restartPolicy that the controller allows. Work that should end belongs in a Job.
package policy.workload_restart_policy

import data.lib.workloads

# A value that no pod may have is left to pod-lifetime.
findings contains _fault("restartPolicy", sprintf(`%q must be "Always" in a %s`, [policy, input.object.kind])) if {
	policy := workloads.pod.spec.restartPolicy
	policy in {"OnFailure", "Never"}
	not _finishes
}

findings contains _fault("activeDeadlineSeconds", sprintf("must not be set in a %s", [input.object.kind])) if {
	workloads.pod.spec.activeDeadlineSeconds
	not _finishes
}

findings contains _fault("restartPolicy", sprintf(`%s, but a %s needs "OnFailure" or "Never"`, [state, input.object.kind])) if {
	input.object.kind in {"Job", "CronJob"}
	state := {"": `defaults to "Always"`, "Always": `is "Always"`}[object.get(workloads.pod.spec, "restartPolicy", "")]
}

findings contains _fault("restartPolicy", `"OnFailure" must be "Never" when the Job has a podFailurePolicy`) if {
	workloads.pod.spec.restartPolicy == "OnFailure"
	workloads.job.spec.podFailurePolicy
}

_finishes if input.object.kind in {"Job", "CronJob"}

_fault(key, words) := {"msg": concat(" ", [key, words]), "path": array.concat(workloads.pod.spec_path, [key])}
