# METADATA
# title: Finalizer is malformed
# description: On most built-in kinds a finalizer that is not a standard one needs a domain prefix.
# custom:
#   severity: error
#   kinds: [Any]
#   when: [finalizers]
#   remedy: Name the finalizer like `example.com/clean-up`.
package policy.finalizers

import data.lib.fields
import data.lib.workloads

findings contains finding if {
	some finding in fields.check(input.object.metadata.finalizers, ["metadata", "finalizers"], {"items": {"format": _format}})
}

findings contains finding if {
	[input.object.apiVersion, input.object.kind] == ["v1", "Namespace"]
	some finding in fields.check(input.object.spec.finalizers, ["spec", "finalizers"], {"items": {"format": "finalizer"}})
}

findings contains {"msg": msg, "path": ["metadata", "finalizers"], "remedy": "Keep one of the two."} if {
	"orphan" in input.object.metadata.finalizers
	"foregroundDeletion" in input.object.metadata.finalizers
	msg := `the finalizers "orphan" and "foregroundDeletion" contradict each other`
}

default _format := "qualified_name"

_format := "finalizer" if {
	workloads.group_of(input.object.apiVersion) in _strict_groups
	[input.object.apiVersion, input.object.kind] != ["v1", "Event"]
}

_strict_groups := {
	"", "apps", "autoscaling", "batch", "certificates.k8s.io", "discovery.k8s.io", "events.k8s.io",
	"flowcontrol.apiserver.k8s.io", "networking.k8s.io", "rbac.authorization.k8s.io", "resource.k8s.io",
	"scheduling.k8s.io", "storage.k8s.io",
}
