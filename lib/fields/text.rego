package lib.fields

import data.lib.names

# Keywords for a format that only one table needs, and for ports:
#   match, avoid   [pattern, words]: the string must, or must not, match. The words follow the value.
#   port           true for a port given by number or by name

_broken("match", [pattern, words], node) := {bad_value(node.path, node.value, words)} if {
	regex.match(pattern, node.value) == false
}

_broken("avoid", [pattern, words], node) := {bad_value(node.path, node.value, words)} if {
	regex.match(pattern, node.value)
}

_broken("port", true, node) := {bad_port(node.path, node.value)}

# The finding for a port given by number or by name. Undefined when nothing is wrong with it.
bad_port(path, port) := object.union(bad_value(path, port, port_problem(port)), unquoted(port))

# What is wrong with a port given by number or by name, as words to follow it. Undefined when nothing is.
port_problem(port) := "must be between 1 and 65535" if {
	is_number(port)
	[port >= 1, port <= 65535] != [true, true]
} else := "is read as a port name because it is quoted: remove the quotes" if {
	regex.match(`^\d+$`, port)
} else := names.problem("port_name", port)
