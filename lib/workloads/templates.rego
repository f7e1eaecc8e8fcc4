package lib.workloads

# The metadata that the judged workload passes on to other objects: {"path", "metadata", "verdict"}.
# The verdict lowers a finding to a warning where only the object made from the template is refused.
templates contains {"path": array.concat(pod.path, ["metadata"]), "metadata": pod.metadata, "verdict": _pod_verdict} if {
	pod.path != []
}

templates contains {"path": path, "metadata": metadata, "verdict": {"severity": "warning"}} if {
	metadata := input.object.spec.jobTemplate.metadata
	pod
	path := ["spec", "jobTemplate", "metadata"]
}

templates contains {"path": path, "metadata": claim.metadata, "verdict": {"severity": "warning"}} if {
	some position, claim in input.object.spec.volumeClaimTemplates
	pod
	path := ["spec", "volumeClaimTemplates", position, "metadata"]
}

default _pod_verdict := {}

_pod_verdict := {"severity": "warning"} if not built_in_kinds[input.object.kind]
