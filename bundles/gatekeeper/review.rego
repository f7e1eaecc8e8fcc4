# METADATA
# description: Turns Gatekeeper's review into a rule's request, and the rule's findings into violations.
package lib.review

import data.lib.exported
import data.lib.host
import data.lib.workloads

# A template holds one rule.
_id := max(object.keys(exported.rules))

_rule := exported.rules[_id]

_parameters := object.get(input, "parameters", {})

_subject := {"object": input.review.object, "namespace": _namespace}

# The review of a Namespace gives its own name as the namespace.
_namespace := "" if {
	input.review.object.kind == "Namespace"
} else := object.get(input.review, "namespace", object.get(input.review.object, ["metadata", "namespace"], ""))

# Undefined when the object is not to be judged. A cluster is never known to hold all that it will.
request := object.union(_subject, {"params": params, "complete": false}) if {
	not input.review.operation == "DELETE"

	# No rule may stand in the way of changing the rules.
	not endswith(workloads.group_of(input.review.object.apiVersion), ".gatekeeper.sh")

	# An object on its way out must be able to shed its finalizers.
	not input.review.object.metadata.deletionTimestamp
	not host.silenced(_rule, _subject)
	params := object.union(_rule.params, object.remove(_parameters, ["onlySeverity"]))
}

# A constraint has one action, so a rule with both errors and warnings has a constraint for each.
violation(finding) := {"msg": host.message(_id, _subject, finding), "details": host.details(_id, _rule, _subject, finding)} if {
	severity := host.severity(_rule, finding)
	object.get(_parameters, "onlySeverity", severity) == severity
}
