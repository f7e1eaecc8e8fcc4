# METADATA
# title: Workload is not updated gradually
# description: >-
#   Any other strategy either stops every pod at once, or leaves old pods running until someone deletes them.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Use the `RollingUpdate` strategy, within the bounds that the finding names.
#   kinds: [Workload]
#   kube_linter: update-configuration
#   params:
#     strategyTypeRegex: ^(RollingUpdate|Rolling)$
#     minPodsUnavailable: ""
#     maxPodsUnavailable: ""
#     minSurge: ""
#     maxSurge: ""
#   param_info:
#     strategyTypeRegex:
#       doc: The strategy types allowed. A Rollout's canary or blue-green strategy counts as RollingUpdate.
#       format: regex
#       required: true
#     minPodsUnavailable:
#       doc: The least `maxUnavailable`, such as "1" or "10%".
#     maxPodsUnavailable:
#       doc: The greatest `maxUnavailable`.
#     minSurge:
#       doc: The least `maxSurge`.
#     maxSurge:
#       doc: The greatest `maxSurge`.
package policy.no_rolling_update_strategy

findings contains {"msg": msg, "path": ["spec", _strategy.field, "type"]} if {
	not regex.match(input.params.strategyTypeRegex, _type)
	msg := sprintf("the strategy %s does not match %q", [_type, input.params.strategyTypeRegex])
}

findings contains {"msg": msg, "path": path} if {
	_type == _strategy.type
	some bound in _bounds
	limit := input.params[bound.param]
	limit != ""

	path := ["spec", _strategy.field, _strategy.settings, bound.field]
	value := object.get(input.object, path, _strategy.defaults[bound.field])
	not _keeps(sprintf("%v", [value]), bound.side, limit)

	msg := sprintf("%s is %v, but must be %s %s", [bound.field, value, bound.side, limit])
}

_bounds := [
	{"param": "minPodsUnavailable", "field": "maxUnavailable", "side": "at least"},
	{"param": "maxPodsUnavailable", "field": "maxUnavailable", "side": "at most"},
	{"param": "minSurge", "field": "maxSurge", "side": "at least"},
	{"param": "maxSurge", "field": "maxSurge", "side": "at most"},
]

_quarter := {"maxUnavailable": "25%", "maxSurge": "25%"}

_strategies := {
	"DaemonSet": {
		"field": "updateStrategy", "type": "RollingUpdate", "settings": "rollingUpdate",
		"defaults": {"maxUnavailable": 1, "maxSurge": 0},
	},
	"Deployment": {"field": "strategy", "type": "RollingUpdate", "settings": "rollingUpdate", "defaults": _quarter},
	"DeploymentConfig": {"field": "strategy", "type": "Rolling", "settings": "rollingParams", "defaults": _quarter},
	"Rollout": {"field": "strategy", "type": "RollingUpdate", "settings": "canary", "defaults": _rollout_defaults},
	"StatefulSet": {
		"field": "updateStrategy", "type": "RollingUpdate", "settings": "rollingUpdate",
		"defaults": {"maxUnavailable": 1},
	},
}

# A blue-green Rollout has neither setting.
default _rollout_defaults := {}

_rollout_defaults := _quarter if input.object.spec.strategy.canary

_strategy := _strategies[input.object.kind]

_type := object.get(input.object, ["spec", _strategy.field, "type"], _strategy.type)

_keeps(value, "at least", limit) if _excess(value, limit) >= 0

_keeps(value, "at most", limit) if _excess(value, limit) <= 0

# Undefined for a count against a percentage, unless one is zero.
_excess(value, limit) := amounts[0] - amounts[1] if {
	amounts := [to_number(trim_suffix(text, "%")) | some text in [value, limit]]
	true in {endswith(value, "%") == endswith(limit, "%"), 0 in amounts}
}
