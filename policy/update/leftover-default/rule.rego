# METADATA
# title: A default that the server has filled in blocks the change
# description: >-
#   The API server fills in `rollingUpdate` for a workload that does not set it. Applying a manifest does not remove a field that
#   no manifest has set, and the server refuses it beside a StatefulSet's `OnDelete` or a Deployment's `Recreate`. A Deployment
#   is affected only under server-side apply. Likewise a ReplicationController keeps the selector that it got from its first labels.
# custom:
#   severity: error
#   kinds: [Deployment, ReplicationController, StatefulSet]
#   remedy: Write out `rollingUpdate` with its present values and apply that. Then remove it, as you change the type.
package policy.leftover_default

import data.lib.facts
import data.lib.updates

findings contains {"msg": msg, "path": ["spec", _field, "type"]} if {
	strategy := updates.after.spec[_field]
	strategy.type in {"OnDelete", "Recreate"}
	strategy.rollingUpdate
	not input.object.spec[_field].rollingUpdate
	msg := sprintf("the %s keeps the rollingUpdate that the server gave it, which is refused beside %s", [input.object.kind, strategy.type])
}

findings contains {
	"msg": sprintf("the ReplicationController keeps the selector that the server gave it, which needs the label %s=%s", [key, value]),
	"path": ["spec", "template", "metadata", "labels"],
	"remedy": "Write out `spec.selector` with the new labels.",
} if {
	input.object.kind == "ReplicationController"
	not input.object.spec.selector
	some key, value in updates.after.spec.selector
	not updates.after.spec.template.metadata.labels[key] == value
}

_field := "updateStrategy" if {
	input.object.kind == "StatefulSet"
} else := "strategy" if {
	facts.method == "server-side"
}
