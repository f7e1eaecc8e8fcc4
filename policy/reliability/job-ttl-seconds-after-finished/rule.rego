# METADATA
# title: Finished Jobs are kept for ever, or removed too soon
# description: >-
#   Nothing deletes a finished Job that has no time to live. A CronJob has history limits for that, which a time to
#   live cuts short.
# custom:
#   severity: warning
#   remedy: Set `ttlSecondsAfterFinished` on a Job, and use the history limits on a CronJob.
#   kinds: [Job, CronJob]
#   kube_linter: job-ttl-seconds-after-finished
package policy.job_ttl_seconds_after_finished

findings contains {
	"msg": "the Job has no ttlSecondsAfterFinished, so it and its pods stay once it ends",
	"path": ["spec", "ttlSecondsAfterFinished"],
	"remedy": "Set `ttlSecondsAfterFinished`, such as 86400 for a day.",
} if {
	input.object.kind == "Job"
	not input.object.spec.ttlSecondsAfterFinished
	not _deleted_as_hook
}

findings contains {
	"msg": sprintf("Jobs are deleted %v seconds after they end, whatever the history limits say", [seconds]),
	"path": ["spec", "jobTemplate", "spec", "ttlSecondsAfterFinished"],
	"remedy": "Remove it, and set `successfulJobsHistoryLimit` and `failedJobsHistoryLimit`.",
} if {
	seconds := input.object.spec.jobTemplate.spec.ttlSecondsAfterFinished
}

_deleted_as_hook if contains(input.object.metadata.annotations["helm.sh/hook-delete-policy"], "hook-succeeded")

_deleted_as_hook if {
	contains(input.object.metadata.annotations["argocd.argoproj.io/hook-delete-policy"], "HookSucceeded")
}
