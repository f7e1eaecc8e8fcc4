# METADATA
# title: A default left by the old strategy blocks the new one
# description: >-
#   The API server fills in `rollingUpdate` for a workload that does not set it. Applying a manifest does not remove a field that
#   no manifest has set, and the server refuses it beside a StatefulSet's `OnDelete` or a Deployment's `Recreate`. A Deployment
#   is affected only under server-side apply.
# custom:
#   severity: error
#   kinds: [Deployment, StatefulSet]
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

_field := "updateStrategy" if {
	input.object.kind == "StatefulSet"
} else := "strategy" if {
	facts.method == "server-side"
}
