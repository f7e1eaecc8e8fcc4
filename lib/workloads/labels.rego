package lib.workloads

import data.lib.versions

_replicated := {"Deployment", "ReplicaSet"}

_jobs := {"CronJob", "Job"}

# Labels that no template shows because a controller adds them: the kinds whose
# pods get each, and its value as a pattern in which NAME is the workload's name.
runtime_labels := {
	"app.kubernetes.io/version": {"kinds": {"Alertmanager", "Cluster", "Prometheus", "PrometheusAgent", "ThanosRuler"}, "value": ".+"},
	"apps.kubernetes.io/pod-index": {"kinds": {"StatefulSet"}, "value": `\d+`},
	"batch.kubernetes.io/controller-uid": {"kinds": _jobs, "value": ".+"},
	"batch.kubernetes.io/job-completion-index": {"kinds": _jobs, "value": `\d+`},
	"batch.kubernetes.io/job-name": {"kinds": _jobs, "value": `NAME(-\d+)?`},
	"cnpg.io/instanceName": {"kinds": {"Cluster"}, "value": `NAME-\d+`},
	"controller-revision-hash": {"kinds": {"DaemonSet", "StatefulSet"}, "value": ".+"},
	"controller-uid": {"kinds": _jobs, "value": ".+"},
	"deployment": {"kinds": {"DeploymentConfig"}, "value": `NAME-\d+`},
	"deploymentconfig": {"kinds": {"DeploymentConfig"}, "value": "NAME"},
	"job-name": {"kinds": _jobs, "value": `NAME(-\d+)?`},
	"pod-template-generation": {"kinds": {"DaemonSet"}, "value": `\d+`},
	"pod-template-hash": {"kinds": _replicated, "value": ".+"},
	"rollouts-pod-template-hash": {"kinds": {"Experiment", "Rollout"}, "value": ".+"},
	"statefulset.kubernetes.io/pod-name": {"kinds": {"StatefulSet"}, "value": `NAME-\d+`},
	"topology.kubernetes.io/region": {"kinds": _bound, "value": ".+"},
	"topology.kubernetes.io/zone": {"kinds": _bound, "value": ".+"},
}

# The server copies a node's place to each pod that it binds there.
default _bound := set()

_bound := object.keys(kinds) | object.keys(operated_kinds) if versions.has("pod topology labels")

# Whether the controller of a workload, {"kind", "name"}, may give a pod this label.
adds_label(workload, key, value) if {
	label := runtime_labels[key]
	workload.kind in label.kinds

	# The name stays out of the pattern, so that each pattern is compiled once.
	_fits(label.value, workload.name, value)
}

_fits(pattern, _, value) if {
	not startswith(pattern, "NAME")
	regex.match(concat("", ["^", pattern, "$"]), value)
}

_fits(pattern, name, value) if {
	startswith(pattern, "NAME")
	startswith(value, name)
	regex.match(concat("", ["^", trim_prefix(pattern, "NAME"), "$"]), trim_prefix(value, name))
}

# The labels that a Rollout lays over its template's: one map for each role that its pods can have.
rollout_roles(strategy) := {labels |
	some field in ["activeMetadata", "canaryMetadata", "previewMetadata", "stableMetadata"]
	labels := strategy[_][field].labels
} | {labels | labels := strategy.canary.steps[_].experiment.templates[_].metadata.labels}
