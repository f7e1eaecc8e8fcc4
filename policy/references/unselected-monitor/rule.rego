# METADATA
# title: No Prometheus selects the monitor or rule
# description: >-
#   A monitor, probe or rule does nothing unless a Prometheus selects its labels and its namespace. It is reported
#   only in a set that has a Prometheus.
# custom:
#   severity: warning
#   kinds:
#     - monitoring.coreos.com/ServiceMonitor
#     - monitoring.coreos.com/PodMonitor
#     - monitoring.coreos.com/Probe
#     - monitoring.coreos.com/ScrapeConfig
#     - monitoring.coreos.com/PrometheusRule
#   needs:
#     - monitoring.coreos.com/Prometheus
#     - monitoring.coreos.com/PrometheusAgent
#     - monitoring.coreos.com/ThanosRuler
#     - Namespace
#   remedy: Give it the labels that the Prometheus selects, or widen that one's selectors.
package policy.unselected_monitor

import data.lib.facts
import data.lib.references
import data.lib.relations
import data.lib.wording

findings contains {"msg": msg, "path": ["metadata", "labels"], "related": [object.union(nearest, {"msg": "does not select it"})]} if {
	count(relations.selecting_servers) == 0
	[_, nearest] := min({[count([ref | not relations.watches_namespace(ref)]), ref] | some ref in relations.monitoring_servers})
	not _may_have_another_server
	not _is_undecidable

	msg := sprintf("no Prometheus selects this %s; %s %s", [input.object.kind, wording.ref(nearest, input.namespace), _why(nearest)])
}

_why(ref) := "has no selector for this kind" if {
	not relations.server_selector(ref, "Selector")
} else := sprintf("does not look in namespace %q", [input.namespace]) if {
	not relations.watches_namespace(ref)
} else := sprintf("takes those with %s", [wording.selector(relations.server_selector(ref, "Selector"))])

# These charts install a server or an agent that reads the operator's objects.
_may_have_another_server if {
	some part in references.gaps_in("")
	regex.match(`kube-prometheus|prometheus-operator|victoria-metrics|alloy|k8s-monitoring|grafana-agent|opentelemetry`, part.gap)
}

_may_have_another_server if relations.is_external({"kind": "Prometheus", "namespace": input.namespace, "name": ""})

_is_undecidable if facts.any_unfilled(input.object.metadata.labels)

_is_undecidable if {
	some ref in relations.monitoring_servers
	facts.any_unfilled(relations.server_selector(ref, "Selector").matchLabels)
}
