package lib.relations

import data.lib.inventory
import data.lib.selectors

# The refs of the servers of the Prometheus operator that could take an object of the judged kind.
monitoring_servers contains ref if {
	group == "monitoring.coreos.com"
	some kind in _taken[input.object.kind].by
	some ref in inventory.all_of(concat("/", [group, kind]))
}

# Those that take the judged monitor or rule.
selecting_servers contains ref if {
	some ref in monitoring_servers
	selectors.matches(server_selector(ref, "Selector"), object.get(input.object, ["metadata", "labels"], {}))
	watches_namespace(ref)
}

# A server's "Selector" or "NamespaceSelector" for the judged kind.
server_selector(ref, suffix) := inventory.resolve(ref).spec[concat("", [_taken[input.object.kind].field, suffix])]

# Without a selector for namespaces, a server looks only in its own.
watches_namespace(ref) if inventory.may_select_namespace(server_selector(ref, "NamespaceSelector"), input.namespace)

watches_namespace(ref) if {
	not server_selector(ref, "NamespaceSelector")
	ref.namespace == input.namespace
}

_scrapers := {"Prometheus", "PrometheusAgent"}

_taken := {
	"PodMonitor": {"field": "podMonitor", "by": _scrapers},
	"Probe": {"field": "probe", "by": _scrapers},
	"PrometheusRule": {"field": "rule", "by": {"Prometheus", "ThanosRuler"}},
	"ScrapeConfig": {"field": "scrapeConfig", "by": _scrapers},
	"ServiceMonitor": {"field": "serviceMonitor", "by": _scrapers},
}
