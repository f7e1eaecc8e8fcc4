# METADATA
# description: |
#   What the rules on the pod spec share. They speak of places: a place is {"spec", "path"}, a part of the
#   object and the way to it. Each of lib.workloads' containers is one.
package lib.podspec

import data.lib.fields
import data.lib.versions
import data.lib.workloads

pod := {"spec": workloads.pod.spec, "path": workloads.pod.spec_path}

annotations := {
	"spec": workloads.pod.metadata.annotations,
	"path": array.concat(workloads.pod.path, ["metadata", "annotations"]),
}

# The place that these keys lead to. Undefined when nothing is there.
part(place, keys) := {"spec": value, "path": array.concat(place.path, keys)} if {
	value := object.get(place.spec, keys, null)
	value != null
}

# Whether the object is a Pod rather than a template for Pods.
is_bare if workloads.pod.path == []

# Whether the pod spec is used as written. The controller of a kind added by config may fill in what is missing.
is_whole if workloads.built_in_kinds[input.object.kind][workloads.group_of(input.object.apiVersion)]

is_sidecar(container) if {
	container.spec.restartPolicy == "Always"
	container.list == "initContainers"
	versions.has("sidecars")
}

# Whether a container runs for the pod's whole life, and so may have probes and hooks.
is_long_running(container) if container.list == "containers"

is_long_running(container) if is_sidecar(container)

pod_and_containers := array.concat([pod], workloads.containers)

# The pod's security context and those of its containers.
security_contexts := [part(place, ["securityContext"]) | some place in pod_and_containers]

# The findings for a place that does not have a shape of lib.fields.
check(place, shape) := {graded(finding) | some finding in fields.check(place.spec, place.path, shape)}

# A finding at the field that the keys lead to, whose message is the field's name and then these words.
fault(place, keys, words) := graded(fields.fault(array.concat(place.path, keys), words))

# The same, with the field's value between the two.
bad_value(place, keys, words) := graded(fields.bad_value(array.concat(place.path, keys), value, words)) if {
	value := object.get(place, array.concat(["spec"], keys), "")
}

# A finding about what the server checks in a Pod, but not in a template.
pod_only(finding) := finding if {
	is_bare
} else := object.union(finding, {
	"msg": concat("", [trim_suffix(finding.msg, _later), _later]),
	"severity": "warning",
})

_later := "; the template is accepted, but its Pods will be refused"

# A finding at the severity it has here: before 1.34 the server did not look into a StatefulSet's pod spec.
graded(finding) := pod_only(finding) if {
	input.object.kind == "StatefulSet"
	not versions.has("StatefulSet templates checked")
} else := finding

protocol(port) := port.protocol if {
	port.protocol != ""
} else := "TCP"
