# METADATA
# title: Selector does not select the workload's own pods
# description: >-
#   A controller finds its pods by its selector, so that must be present, well formed, and match the labels of its
#   pod template.
# custom:
#   severity: error
#   kinds: [DaemonSet, Deployment, DeploymentConfig, Job, ReplicaSet, ReplicationController, StatefulSet, argoproj.io/Rollout]
#   remedy: Make `spec.selector` match the labels in `spec.template.metadata.labels`.
#   kube_linter: mismatching-selector
package policy.mismatching_selector

import data.lib.fields
import data.lib.selectors
import data.lib.versions

_path := ["spec", "selector"]

_labels := object.get(input.object, ["spec", "template", "metadata", "labels"], {})

# Undefined where the server writes the selector, or a Rollout borrows its template.
_selector := {"matchLabels": object.get(input.object, _path, {})} if {
	_plain_map
} else := object.get(input.object, _path, {}) if {
	input.object.kind != "Job"
	not input.object.spec.workloadRef
} else := object.get(input.object, _path, {}) if {
	input.object.spec.manualSelector
}

_plain_map if input.object.kind in {"DeploymentConfig", "ReplicationController"}

# A malformed label that the template has too is reported there.
findings contains {"msg": msg, "path": array.concat(_labels_path, [key])} if {
	some key, value in _selector.matchLabels
	not _labels[key] == value
	input.object.spec.template
	msg := sprintf("the selector wants %s=%s, but the pod template %s", [key, value, _has(key)])
}

findings contains finding if some finding in _malformed

# From 1.34 the rule on containers reports this, as for every other kind.
findings contains fields.fault(["spec", "template"], "is required") if {
	input.object.kind == "StatefulSet"
	not versions.has("StatefulSet templates checked")
	not input.object.spec.template
	_selector.matchLabels
}

findings contains {"msg": msg, "path": ["spec", "selector", "matchExpressions", position]} if {
	_malformed == set()
	some position, expression in _selector.matchExpressions
	not selectors.satisfies(_labels, expression)
	input.object.spec.template

	wanted := concat(" ", array.concat([expression.key, expression.operator], object.get(expression, "values", [])))
	msg := sprintf("the selector wants %q, but the pod template %s", [wanted, _has(expression.key)])
}

findings contains fields.fault(_path, "is required, with at least one label or expression") if {
	object.get(_selector, "matchLabels", {}) == {}
	object.get(_selector, "matchExpressions", []) == []
	not _may_be_empty
}

_malformed := fields.check(_selector.matchExpressions, ["spec", "selector", "matchExpressions"], selectors.expressions_shape)

default _labels_path := ["spec", "selector", "matchLabels"]

_labels_path := _path if {
	_plain_map
}

_has(key) := sprintf("has %s=%s", [key, _labels[key]]) if {
	_labels[key]
} else := sprintf("has no label %s", [key])

# These take the template's labels for a selector.
_may_be_empty if {
	_plain_map
	_labels != {}
}

_may_be_empty if input.object.kind == "DeploymentConfig"

_may_be_empty if input.object.apiVersion in {"extensions/v1beta1", "apps/v1beta1"}

_may_be_empty if {
	input.object.kind == "Job"
	input.object.spec.selector
}
