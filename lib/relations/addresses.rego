package lib.relations

import data.lib.workloads

# The Services whose addresses the judged object holds in its variables, arguments or data, as links.
# They are "guessed", since only the application knows what such a text is for.
addresses contains object.union(_address_link(path, address), port) if {
	some [path, text] in _texts
	some address in _addresses_in(text)
	port := {"part": {"sort": "port", "value": to_number(address.port), "path": path} | address.port != ""}
}

_address_link(path, address) := object.union(object.filter(address, ["name", "outside"]), {
	"relation": "calls", "kind": "Service", "path": path, "guessed": true,
	"namespace": object.get(address, "namespace", input.namespace),
})

_texts contains [array.concat(container.path, ["env", position, "value"]), variable.value] if {
	some container in workloads.containers
	some position, variable in container.spec.env
	_may_hold_address(variable.value)
}

_texts contains [array.concat(container.path, [field, position]), argument] if {
	some container in workloads.containers
	some field in ["args", "command"]
	some position, argument in container.spec[field]
	_may_hold_address(argument)
}

_texts contains [["data", key], text] if {
	input.object.kind == "ConfigMap"
	group == ""
	some key, text in input.object.data
	_may_hold_address(text)
}

_may_hold_address(text) if contains(text, ":")

_may_hold_address(text) if contains(text, ".svc")

_addresses_in(text) := {address |
	some line in _lines_with(text, ".svc")
	some [_, name, namespace, domain, port] in regex.find_all_string_submatch_n(_full_name, line, -1)
	domain in {"", ".cluster.local"}
	address := {"name": name, "namespace": namespace, "port": port}
} | {_short_address(name, namespace, port) |
	some [pattern, line] in _short_forms(text)
	some [_, name, namespace, port] in regex.find_all_string_submatch_n(pattern, line, -1)
	name != "localhost"
}

_lines_with(text, mark) := [line |
	contains(text, mark)
	some line in split(text, "\n")
	contains(line, mark)
	not startswith(trim_space(line), "#")
]

_short_forms(text) := array.concat([[_url, line] | some line in _lines_with(text, "://")], [[_host_and_port, text] | count(text) < 140])

# A short host may as well be outside the cluster, or an alias in a proxy's configuration.
_short_address(name, namespace, port) := object.union(
	{"name": name, "port": port, "outside": "usually"},
	{"namespace": namespace | namespace != ""},
)

# A name that follows a variable or a hyphen is only the end of one.
_full_name := `(?:^|[\s"'/@=,;\[.])([a-z][a-z0-9-]*)\.([a-z0-9][a-z0-9-]*)\.svc([\w.-]*?)\.?(?::(\d+))?(?:$|[^\w.-])`

_url := `(?:https?|wss?|grpc|h2c|tcp|amqps?|mqtt|nats|rediss?|mongodb|mysql|postgres(?:ql)?)://(?:[^\s/@]*@)?([a-z][a-z0-9-]*)(?:\.([a-z0-9][a-z0-9-]*))?(?::(\d+))?(?:$|[\s"'/?,;])`

# A small number after a name is more likely an image's tag.
_host_and_port := `^(?:--?[\w.-]+=)?([a-z][a-z0-9-]*)(?:\.([a-z0-9][a-z0-9-]*))?:(80|\d{3,5})$`
