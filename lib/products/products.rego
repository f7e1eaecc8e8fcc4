# METADATA
# description: The objects that controllers make for other objects, and that therefore appear in no manifest.
package lib.products

import data.lib.hosts
import data.lib.workloads

# What a resource makes, each {"kind", "name", "row"}.
of(resource) := made_by(resource.apiVersion, resource.kind, object.get(resource, ["metadata", "name"], ""), resource)

made_by(api_version, kind, owner, resource) := {{"kind": row.kind, "name": made, "row": row} |
	some row in table[kind][workloads.group_of(api_version)]
	source := _source(row, resource)
	_applies(row, resource)
	some name in _names(row, owner, source)
	some pattern in object.get(row, "names", ["NAME"])
	made := _readable(strings.replace_n({"NAME": name, "OWNER": owner}, pattern))
}

# Stands for a name that SOPS has encrypted, or that an ArtifactGenerator takes from a folder.
any_name := "*"

_readable(name) := any_name if {
	regex.match(`^ENC\[|^[^$]*\{\w+\}`, name)
} else := name

# What is at a row's "at", where true stands for the producer's name.
_source(row, resource) if {
	row.at == _name
} else := written if {
	written := object.get(resource, row.at, "")
	written != ""
} else := row.own_name

_applies(row, resource) if {
	object.get(resource, object.get(row, "with", []), null) != null
	every path in object.get(row, "without", []) {
		object.get(resource, path, "") == ""
	}
	every condition in object.get(row, "when", []) {
		object.get(resource, condition[0], null) in condition[1]
	}
	not _is_disabled(row, resource)
}

_is_disabled(row, resource) if row.unless[1] in object.get(resource, row.unless[0], [])

# The kinds that may make something in any namespace.
far_reaching contains kind if {
	some kind
	table[kind][_][_].everywhere
}

_names(row, _, source) := [object.get(item, row.item, "") | some item in source] if {
	is_array(source)
	row.item
}

# A list without items is one of hosts, of which the first label names the Service.
_names(row, _, source) := [split(host, ".")[0] | some host in source; hosts.service(host, "")] if {
	is_array(source)
	not row.item
}

_names(_, _, source) := [source] if is_string(source)

_names(_, owner, true) := [owner]

# Whether an object of this type might make an operator start pods or Services that the set does not show.
may_run_pods("gateway.networking.k8s.io", "Gateway")

may_run_pods(group, kind) if {
	contains(group, ".")
	not workloads.kinds[kind][group]
	not regex.match(_passive_groups, group)
	not regex.match(_passive_kinds, kind)
}

_passive_groups := concat("", [
	`(^|\.)((admissionregistration|apiextensions|apiregistration|apiserver|authorization|autoscaling|certificates|`,
	`config|coordination|discovery|events|metrics|networking|node|resource|scheduling|storage)\.k8s\.io|`,
	`bitnami\.com|cert-manager\.io|cilium\.io|external-secrets\.io|gatekeeper\.sh|kyverno\.io|`,
	`(networking|security|telemetry)\.istio\.io|projectcalico\.org|toolkit\.fluxcd\.io|traefik\.(io|containo\.us))$`,
])

_passive_kinds := `(Monitor|Rule|Route|Policy|Secret|AnalysisTemplate|^Probe|^ScaledObject|^AppProject|Authentication)$`
