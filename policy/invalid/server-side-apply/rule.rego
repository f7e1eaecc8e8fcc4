# METADATA
# title: Server-side apply refuses a repeated entry
# description: >-
#   Server-side apply merges some lists by a key, and refuses the whole object if two entries share it. Flux always
#   applies that way, and Argo CD with `ServerSideApply=true`. The rule is silent where the way is not known.
# custom:
#   severity: error
#   kinds: [Pod, Deployment, StatefulSet, DaemonSet, ReplicaSet, ReplicationController, Job, CronJob]
#   needs_deployer: true
#   remedy: Keep one of the entries.
package policy.server_side_apply

import data.lib.facts
import data.lib.fields
import data.lib.podspec
import data.lib.workloads

findings contains {"msg": msg, "path": array.concat(list.path, [position, list.field])} if {
	facts.method == "server-side"
	some list in _lists
	some position in fields.repeats(list.keys)
	msg := sprintf("%s is listed twice, which the server refuses, since %s applies server-side", [list.keys[position], facts.applier_name])
}

_lists contains {"path": array.concat(container.path, ["env"]), "field": "name", "keys": keys} if {
	some container in workloads.containers
	keys := [sprintf("the variable %s of container %q", [object.get(entry, "name", ""), container.name]) | some entry in container.spec.env]
}

_lists contains {"path": array.concat(container.path, ["ports"]), "field": "containerPort", "keys": keys} if {
	some container in workloads.containers
	keys := [sprintf("the port %v/%s of container %q", [object.get(port, "containerPort", 0), podspec.protocol(port), container.name]) |
		some port in container.spec.ports
	]
}

_lists contains {"path": array.concat(workloads.pod.spec_path, [list]), "field": field, "keys": keys} if {
	some [list, field, noun] in [["imagePullSecrets", "name", "pull secret"], ["hostAliases", "ip", "address"]]
	keys := [sprintf("the %s %q", [noun, object.get(entry, field, "")]) | some entry in workloads.pod.spec[list]]
}
