# METADATA
# title: IngressClass, or an Ingress's choice of one, is invalid
# description: >-
#   A class names its controller by a domain and a path. An Ingress names one class, in its field or in the older
#   annotation.
# custom:
#   severity: error
#   kinds: [Ingress, IngressClass]
#   remedy: Correct the field, and prefer `spec.ingressClassName` to the annotation.
package policy.ingress_class

import data.lib.fields
import data.lib.names
import data.lib.updates

findings contains finding if {
	input.object.kind == "IngressClass"
	some finding in fields.check(object.get(input.object, "spec", {}), ["spec"], _shape)
}

findings contains fields.bad_value(["spec", "ingressClassName"], name, problem) if {
	name := input.object.spec.ingressClassName
	problem := names.problem("dns_subdomain", name)
}

findings contains updates.on_create(fields.bad_value(["metadata", "annotations", "kubernetes.io/ingress.class"], name, words)) if {
	name := input.object.metadata.annotations["kubernetes.io/ingress.class"]
	name != input.object.spec.ingressClassName
	words := sprintf("must equal ingressClassName, which is %q", [input.object.spec.ingressClassName])
}

_cluster_scope := {"forbidden": ["namespace"], "fields": {"namespace": {"pointer": true}}}

_shape := {
	"required": ["controller"],
	"fields": {
		"controller": {"format": "domain_path", "max_length": 250},
		"parameters": {
			"required": ["kind", "name"],
			"fields": {
				"apiGroup": {"pointer": true, "format": "dns_subdomain"},
				"kind": {"format": "path_segment"},
				"name": {"format": "path_segment"},
				"scope": {"pointer": true, "enum": ["Cluster", "Namespace"]},
			},
			"cases": {"scope": {
				"": _cluster_scope,
				"Cluster": _cluster_scope,
				"Namespace": {"required": ["namespace"], "fields": {"namespace": {"format": "dns_label"}}},
			}},
		},
	},
}
