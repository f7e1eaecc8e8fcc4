# METADATA
# title: Namespace is one slip from one that is defined
# description: >-
#   The server refuses an object whose namespace does not exist. Namespaces are often made outside git, so only a name
#   that is a typing mistake away from a Namespace of the set is reported.
# custom:
#   severity: error
#   kinds: [Any]
#   needs: [Namespace]
#   remedy: Correct the name, add the Namespace, or declare it under `external` in the config.
package policy.misspelt_namespace

import data.lib.inventory
import data.lib.references

findings contains finding if {
	some [namespace, path] in _namespaces
	_is_undefined(namespace)
	link := {"relation": "lies in", "kind": "Namespace", "namespace": "", "name": namespace, "path": path, "outside": "usually"}
	references.is_broken(link)
	some finding in references.findings_for({link})
}

_namespaces contains [input.namespace, ["metadata", "namespace"]] if input.namespace != ""

# The objects of a chart that is not at hand would go there.
_namespaces contains [input.object.spec.targetNamespace, ["spec", "targetNamespace"]] if {
	input.object.kind == "HelmRelease"
	not input.object.spec.install.createNamespace
	not input.object.spec.kubeConfig
}

_is_undefined(namespace) if {
	defined := inventory.objects("", "Namespace")
	count(defined) > 0
	not defined[namespace]
}
