# METADATA
# title: Host port is out of range, taken twice or differs on the host network
# description: >-
#   Two of a pod's ports cannot bind the same host port. On the host network every container port is a host
#   port, so the two numbers must be equal.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [hostPort, hostNetwork]
#   remedy: Give each port a host port of its own, or remove `hostPort`.
package policy.host_ports

import data.lib.fields
import data.lib.podspec
import data.lib.workloads

findings contains podspec.bad_value(container, ["ports", position, "hostPort"], words) if {
	some container in workloads.containers
	some position, port in container.spec.ports
	port.hostPort != 0
	words := _problem(container, port)
}

findings contains _clash(binding) if {
	some position in fields.repeats([binding.key | some binding in _bindings])
	binding := _bindings[position]
}

_problem(container, port) := fields.port_problem(port.hostPort) if {
	is_number(port.hostPort)
} else := sprintf("must equal containerPort %v when hostNetwork is true", [port.containerPort]) if {
	workloads.pod.spec.hostNetwork == true
	container.list == "containers"
	not port.containerPort in {0, port.hostPort}
}

_bindings := [{"port": podspec.part(container, ["ports", position]), "field": field, "key": key} |
	some container in workloads.containers
	some position, port in container.spec.ports
	field := _host_field(port)
	key := [_group(container), podspec.protocol(port), object.get(port, "hostIP", ""), port[field]]
]

_host_field(port) := "hostPort" if {
	port.hostPort != 0
} else := "containerPort" if {
	workloads.pod.spec.hostNetwork == true
	port.containerPort != 0
}

# Init containers run one by one, so each is compared only with itself.
_group(container) := "containers" if {
	container.list == "containers"
} else := container.path

# A template's container ports become host ports only in its Pods.
_clash(binding) := finding if {
	finding := podspec.bad_value(binding.port, [binding.field], _taken)
	binding.key in _declared_twice
} else := podspec.pod_only(podspec.bad_value(binding.port, [binding.field], _taken))

_declared_twice contains key if {
	keys := [binding.key | some binding in _bindings; binding.field == "hostPort"]
	some position in fields.repeats(keys)
	key := keys[position]
}

_taken := "is already bound on the host by another port of this pod"
