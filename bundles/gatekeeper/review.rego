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

default _past := {}

_past := {"oldObject": input.review.oldObject} if is_object(input.review.oldObject)

# Undefined when the object is not to be judged. A cluster is never known to hold all that it will.
request := object.union_n([_subject, _past, {"params": params, "complete": false}]) if {
	not input.review.operation == "DELETE"

	# A binding, an eviction or a scale is no manifest, and refusing one would stop the cluster's own work.
	object.get(input.review, "subResource", "") == ""
	not _is_bookkeeping

	# No rule may stand in the way of changing the rules.
	not endswith(workloads.group_of(input.review.object.apiVersion), ".gatekeeper.sh")

	# An object on its way out must be able to shed its finalizers.
	not input.review.object.metadata.deletionTimestamp
	not host.silenced(_rule, _subject)
	params := object.union(_rule.params, object.remove(_parameters, ["onlySeverity"]))
}

# A rule for every kind is meant for what people deploy, and not for what the cluster writes as it runs.
_is_bookkeeping if {
	some [_, "Any"] in _rule.kinds
	_written_by_controllers
}

_written_by_controllers if input.review.object.kind in _controller_kinds[workloads.group_of(input.review.object.apiVersion)]

_written_by_controllers if {
	regex.match(`^system:(apiserver$|kube-|node:|serviceaccount:kube-system:.*-(controller|publisher|binder)$)`, input.review.userInfo.username)
}

_controller_kinds := {
	"": {"Binding", "Event", "Node"},
	"apps": {"ControllerRevision"},
	"authentication.k8s.io": {"SelfSubjectReview", "TokenRequest", "TokenReview"},
	"authorization.k8s.io": {"LocalSubjectAccessReview", "SelfSubjectAccessReview", "SelfSubjectRulesReview", "SubjectAccessReview"},
	"autoscaling": {"Scale"},
	"certificates.k8s.io": {"CertificateSigningRequest", "PodCertificateRequest"},
	"coordination.k8s.io": {"Lease", "LeaseCandidate"},
	"events.k8s.io": {"Event"},
	"networking.k8s.io": {"IPAddress"},
	"policy": {"Eviction"},
	"resource.k8s.io": {"ResourceSlice"},
	"storage.k8s.io": {"CSINode", "CSIStorageCapacity", "VolumeAttachment"},
}

# On an update, the request about the object as it was. A fault that this had too must not stand in the way of other changes.
earlier_requests contains object.union(object.remove(request, ["object", "oldObject"]), {"object": input.review.oldObject}) if {
	input.review.operation == "UPDATE"
	is_object(input.review.oldObject)
}

# What stays the same about a finding in an object when the items of its lists move.
fault(resource, finding) := [regex.replace(finding.msg, `\[\d+\]`, "[]"), [_step(resource, path, depth) | some depth, _ in path]] if {
	path := object.get(finding, "path", [])
}

_step(resource, path, depth) := object.get(resource, array.concat(array.slice(path, 0, depth + 1), ["name"]), "*") if {
	is_number(path[depth])
} else := path[depth]

# A constraint has one action, so a rule with both errors and warnings has a constraint for each.
violation(finding) := {"msg": host.message(_id, _subject, finding), "details": host.details(_id, _rule, _subject, finding)} if {
	severity := host.severity(_rule, finding)
	object.get(_parameters, "onlySeverity", severity) == severity
}
