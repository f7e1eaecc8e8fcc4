# METADATA
# title: Rollout has an invalid canary step
# description: >-
#   The Argo Rollouts controller marks a Rollout InvalidSpec when a step does nothing, does two things, or has a
#   value out of range.
# custom:
#   severity: error
#   kinds: [argoproj.io/Rollout]
#   when: [steps]
#   remedy: Give each action a step of its own. A pause without end is an empty map.
package policy.rollout_steps

import data.lib.fields
import data.lib.names

_path := ["spec", "strategy", "canary", "steps"]

_canary := input.object.spec.strategy.canary

findings contains finding if some finding in fields.check(_canary.steps, _path, {"items": _step})

findings contains fields.bad_value(path, duration, `must be 0 or more seconds, or a duration such as "90s" or "1h30m"`) if {
	some position, step in _canary.steps
	duration := step.pause.duration
	not _lasts(sprintf("%v", [duration]))
	path := array.concat(_path, [position, "pause", "duration"])
}

findings contains fields.bad_value(path, value, "must be an exact match with the alb router") if {
	_canary.trafficRouting.alb
	some position, step in _canary.steps
	some index, match in step.setHeaderRoute.match
	value := match.headerValue
	count(value) == 1
	not value.exact
	path := array.concat(_path, [position, "setHeaderRoute", "match", index, "headerValue"])
}

findings contains fields.bad_value(at, field, "must be metadata.name, .namespace, .uid, .labels['KEY'] or .annotations['KEY']") if {
	some [path, analysis] in _analyses
	some index, argument in analysis.args
	field := argument.valueFrom.fieldRef.fieldPath
	startswith(field, "metadata")
	not regex.match(`^metadata\.(name|namespace|uid|(labels|annotations)(\['.+'\])?)$`, field)
	at := array.concat(path, [index, "valueFrom", "fieldRef", "fieldPath"])
}

_analyses contains [array.concat(_path, [position, "analysis", "args"]), step.analysis] if {
	some position, step in _canary.steps
}

_analyses contains [array.concat(_path, [position, "experiment", "analyses", index, "args"]), analysis] if {
	some position, step in _canary.steps
	some index, analysis in step.experiment.analyses
}

_lasts(text) if regex.match(`^\+?\d+$`, text)

_lasts(text) if {
	not startswith(text, "-")
	names.valid("duration", text)
}

_match := {"exactly_one": ["exact", "prefix", "regex"]}

_step := {
	"at_least_one": [
		"setWeight", "pause", "experiment", "analysis",
		"setCanaryScale", "setHeaderRoute", "setMirrorRoute", "plugin",
	],
	"at_most_one": ["setWeight", "pause", "experiment", "analysis"],
	"fields": {
		"setHeaderRoute": {"fields": {"match": {"items": {"required": ["headerValue"], "fields": {"headerValue": _match}}}}},
		"setMirrorRoute": {"fields": {"match": {"items": {"fields": {"method": _match, "path": _match}}}}},
		"setWeight": {"pointer": true, "min": 0, "max": object.get(_canary, ["trafficRouting", "maxTrafficWeight"], 100)},
	},
}
