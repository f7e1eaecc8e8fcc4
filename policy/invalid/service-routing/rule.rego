# METADATA
# title: Service's traffic policy or session affinity is invalid
# description: >-
#   These settings take fixed values, and an external traffic policy needs a Service that is reached from outside.
# custom:
#   severity: error
#   kinds: [Service]
#   when: [externalTrafficPolicy, internalTrafficPolicy, sessionAffinity, trafficDistribution, service.kubernetes.io/topology-mode]
#   remedy: Set a value that the field allows, or remove the field.
package policy.service_routing

import data.lib.fields
import data.lib.versions

findings contains finding if some finding in fields.check(input.object.spec, ["spec"], _shape)

findings contains fields.fault(["spec", "externalTrafficPolicy"], words) if {
	input.object.spec.externalTrafficPolicy in {"Cluster", "Local"}
	_internal
	words := concat(", or ", array.concat([`needs the type "NodePort" or "LoadBalancer"`], ["externalIPs" | _by_external_ips]))
}

findings contains fields.bad_value(["spec", "trafficDistribution"], value, words) if {
	value := input.object.spec.trafficDistribution
	value in {"PreferSameZone", "PreferSameNode"}
	versions.has("trafficDistribution")
	not versions.has("PreferSameZone")
	words := `needs Kubernetes 1.34: use "PreferClose"`
}

findings contains fields.bad_value(["metadata", "annotations", "service.kubernetes.io/topology-mode"], mode, words) if {
	mode := input.object.metadata.annotations["service.kubernetes.io/topology-mode"]
	mode != input.object.metadata.annotations["service.kubernetes.io/topology-aware-hints"]
	words := "must equal the older annotation service.kubernetes.io/topology-aware-hints"
}

_internal if input.object.spec.type == "ExternalName"

_internal if {
	object.get(input.object.spec, "type", "") in {"", "ClusterIP"}
	not _reached_from_outside
}

_reached_from_outside if {
	_by_external_ips
	fields.is_set(input.object.spec, "externalIPs")
}

_by_external_ips if versions.has("traffic policy for externalIPs")

_shape := {
	"fields": {
		"externalTrafficPolicy": {"enum": ["Cluster", "Local"]},
		"internalTrafficPolicy": {"pointer": true, "enum": ["Cluster", "Local"]},
		"sessionAffinity": {"enum": ["None", "ClientIP"]},
		"trafficDistribution": {"pointer": true, "enum": ["PreferSameZone", "PreferSameNode", "PreferClose"]},
	},
	"cases": {"sessionAffinity": {"ClientIP": {"fields": {"sessionAffinityConfig": {"fields": {"clientIP": {"fields": {
		"timeoutSeconds": {"pointer": true, "min": 1, "max": 86400},
	}}}}}}}},
}
