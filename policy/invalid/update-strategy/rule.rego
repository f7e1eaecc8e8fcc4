# METADATA
# title: Update strategy is invalid
# description: >-
#   Each workload kind has its own strategies, and a rolling update must be allowed to add or remove a pod.
# custom:
#   severity: error
#   kinds: [DaemonSet, Deployment, StatefulSet]
#   when: [strategy, updateStrategy]
#   remedy: Correct the strategy. Use `rollingUpdate` only with the type RollingUpdate.
package policy.update_strategy

import data.lib.fields
import data.lib.versions

# Older versions of these kinds have other defaults.
_key := {"Deployment": "strategy", "DaemonSet": "updateStrategy", "StatefulSet": "updateStrategy"}[input.object.kind] if {
	input.object.apiVersion == "apps/v1"
}

_strategy := input.object.spec[_key]

_rolling := _strategy.rollingUpdate if object.get(_strategy, "type", "") in {"", "RollingUpdate"}

findings contains finding if some finding in fields.check(_strategy, ["spec", _key], _strategies[input.object.kind])

findings contains finding if {
	some finding in fields.check(_rolling, ["spec", _key, "rollingUpdate"], _rolling_updates[input.object.kind])
}

findings contains _fault("maxUnavailable", "and maxSurge must not both be 0, or no pod could be replaced") if {
	_zero(_rolling.maxUnavailable)
	_zero(object.get(_rolling, "maxSurge", {"Deployment": "25%", "DaemonSet": 0}[input.object.kind]))
}

findings contains _fault("maxSurge", "may be set in a DaemonSet only when maxUnavailable, which defaults to 1, is 0") if {
	input.object.kind == "DaemonSet"
	regex.match(`^0*[1-9]\d*%?$`, sprintf("%v", [_rolling.maxSurge]))
	not _zero(object.get(_rolling, "maxUnavailable", 1))
}

findings contains _fault("maxUnavailable", "must not be 0 in a StatefulSet") if {
	input.object.kind == "StatefulSet"
	versions.has("maxUnavailable")
	_zero(_rolling.maxUnavailable)
}

_zero(amount) if regex.match(`^(0|"0+%")$`, json.marshal(amount))

_fault(key, words) := fields.fault(["spec", _key, "rollingUpdate", key], words)

_strategies := {
	"DaemonSet": {"fields": {"type": {"enum": ["RollingUpdate", "OnDelete"]}}},
	"Deployment": {
		"fields": {"type": {"enum": ["RollingUpdate", "Recreate"]}},
		"cases": {"type": {"Recreate": {"forbidden": ["rollingUpdate"]}}},
	},
	"StatefulSet": {
		"fields": {"type": {"enum": ["RollingUpdate", "OnDelete"]}},
		"cases": {"type": {"OnDelete": {"forbidden": ["rollingUpdate"]}}},
	},
}

_share := {"pointer": true, "min": 0, "format": "percent_to_100"}

_rolling_updates := {
	"DaemonSet": {"fields": {"maxSurge": _share, "maxUnavailable": _share}},
	"Deployment": {"fields": {"maxSurge": {"pointer": true, "min": 0, "format": "percent"}, "maxUnavailable": _share}},
	"StatefulSet": {"fields": {"maxUnavailable": _stateful_share, "partition": {"min": 0}}},
}

# Until 1.37 the server drops a StatefulSet's maxUnavailable unread.
default _stateful_share := {}

_stateful_share := _share if versions.has("maxUnavailable")
