package lib.workloads

# Kind to API group, for the kinds that operated_pods knows.
operated_kinds := {
	"Alertmanager": "monitoring.coreos.com",
	"Cluster": "postgresql.cnpg.io",
	"Experiment": "argoproj.io",
	"Pooler": "postgresql.cnpg.io",
	"Prometheus": "monitoring.coreos.com",
	"PrometheusAgent": "monitoring.coreos.com",
	"ThanosRuler": "monitoring.coreos.com",
}

# Whether the pods of the object that a ref names are known.
is_operated(ref) if operated_kinds[ref.kind] == group_of(ref.apiVersion)

# The pods that an operator makes for a custom resource, one {"labels"} for each sort.
# "controller" is the {"kind", "name"} of the workload that it runs them with.
operated_pods(kind, name, spec) := [pod |
	some shard in numbers.range(0, min([max([object.get(spec, "shards", 1), 1]), _most_shards]) - 1)
	own := {"operator.prometheus.io/name": name, "operator.prometheus.io/shard": format_int(shard, 10)}
	labels := object.union_n([_monitoring_labels(app, name, spec), own, {"prometheus": name | kind == "Prometheus"}])
	set_name := trim_suffix(sprintf("%s-%s-shard-%d", [prefix, name, shard]), "-shard-0")
	pod := {"labels": labels, "controller": {"kind": object.get(spec, "mode", "StatefulSet"), "name": set_name}}
] if {
	[app, prefix] := {"Prometheus": ["prometheus", "prometheus"], "PrometheusAgent": ["prometheus-agent", "prom-agent"]}[kind]
}

operated_pods(kind, name, spec) := [{
	"labels": object.union(_monitoring_labels(app, name, spec), {app: name}),
	"controller": {"kind": "StatefulSet", "name": concat("-", [app, name])},
}] if {
	app := {"Alertmanager": "alertmanager", "ThanosRuler": "thanos-ruler"}[kind]
}

operated_pods("Experiment", _, spec) := [{"labels": entry.template.metadata.labels} | some entry in spec.templates]

operated_pods("Cluster", name, spec) := [{"labels": object.union_n([inherited, _postgres_labels(name, "database"), own])} |
	inherited := object.get(spec, ["inheritedMetadata", "labels"], {})
	some role in ["primary", "replica"]
	own := {"cnpg.io/podRole": "instance", "cnpg.io/instanceRole": role, "role": role}
]

operated_pods("Pooler", name, spec) := [{"labels": labels, "controller": {"kind": "Deployment", "name": name}}] if {
	labels := object.union_n([
		object.get(spec, ["template", "metadata", "labels"], {}),
		_postgres_labels(spec.cluster.name, "pooler"),
		{"cnpg.io/podRole": "pooler", "cnpg.io/poolerName": name},
	])
}

_most_shards := 50

_monitoring_labels(app, name, spec) := object.union_n([
	object.get(spec, ["podMetadata", "labels"], {}),
	{"app.kubernetes.io/instance": name, "app.kubernetes.io/managed-by": "prometheus-operator", "app.kubernetes.io/name": app},
])

_postgres_labels(cluster, component) := {
	"app.kubernetes.io/component": component,
	"app.kubernetes.io/instance": cluster,
	"app.kubernetes.io/managed-by": "cloudnative-pg",
	"app.kubernetes.io/name": "postgresql",
	"cnpg.io/cluster": cluster,
}

# The labels of the primary pods that Flagger copies from a workload. It marks the first of these labels that the workload selects by.
primary_labels(workload) := object.union(workload.spec.template.metadata.labels, {keys[0]: value}) if {
	keys := [key | some key in ["app", "name", "app.kubernetes.io/name"]; workload.spec.selector.matchLabels[key]]
	value := concat("-", [workload.spec.selector.matchLabels[keys[0]], "primary"])
}
