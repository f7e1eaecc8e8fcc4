package lib.workloads

# The Job spec of the judged Job or CronJob: {"path", "spec"}.
job := {"path": path, "spec": object.get(input.object, path, {})} if {
	path := {"Job": ["spec"], "CronJob": ["spec", "jobTemplate", "spec"]}[input.object.kind]
}

# Its completions. These default to 1 when parallelism is unset too, but not inside a CronJob.
job_completions := job.spec.completions

job_completions := 1 if {
	input.object.kind == "Job"
	not job.spec.completions
	not job.spec.parallelism
}
