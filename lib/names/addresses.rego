package lib.names

import data.lib.versions

# The server reads 010.0.0.1 as 10.0.0.1, which the builtins refuse.
without_leading_zeros(address) := regex.replace(address, `(^|[.:/])0+([0-9a-fA-F])`, "$1$2")

# Whether a string reads as an IP address, in however odd a spelling.
is_ip(value) if net.cidr_is_valid(concat("", [without_leading_zeros(value), "/32"]))

is_cidr(value) if net.cidr_is_valid(without_leading_zeros(value))

# "IPv4" or "IPv6", for an address or a CIDR. An IPv4-mapped address counts as IPv4.
ip_family(value) := "IPv4" if {
	in_range(split(value, "/")[0], "0.0.0.0/0")
} else := "IPv6" if {
	is_ip(split(value, "/")[0])
}

in_range(address, cidr) if net.cidr_contains(without_leading_zeros(cidr), without_leading_zeros(address))

# From 1.36 the server refuses the spellings that programs read in different ways.
_strict if versions.has("strict addresses")

_address_problem("ip", value) := _ip_problem(value)

_address_problem("endpoint_ip", value) := _endpoint_problem(value)

_address_problem("cidr", value) := _cidr_problem(value)

_ip_problem(value) := `must be an IP address, such as "10.9.8.7" or "2001:db8::1"` if {
	is_string(value)
	not is_ip(value)
} else := sprintf("%s (since Kubernetes 1.36)", [ambiguity(value)]) if {
	_strict
}

# Traffic can be sent to any address but these.
_endpoint_problem(value) := _ip_problem(value) if {
	_ip_problem(value)
} else := sprintf("must not be %s", [kind]) if {
	some kind, ranges in {
		"the unspecified address": ["0.0.0.0/32", "::/128"],
		"a loopback address": ["127.0.0.0/8", "::1/128"],
		"a link-local address": ["169.254.0.0/16", "224.0.0.0/24", "fe80::/10", "ff02::/16", "ff12::/16", "ff32::/16"],
	}
	some range in ranges
	in_range(value, range)
}

_cidr_problem(value) := `must be a CIDR, such as "10.9.8.0/24" or "2001:db8::/64"` if {
	is_string(value)
	not is_cidr(value)
} else := sprintf("%s (since Kubernetes 1.36)", [ambiguity(value)]) if {
	_strict
}

# Why a readable address or CIDR is ambiguous, as words to follow it. Undefined when it is not.
ambiguity(value) := "must have no leading zeros" if {
	regex.match(`(^|[.:])0\d+\.|[./]0\d|[0-9a-fA-F]{5}`, value)
} else := "must not be an IPv4-mapped IPv6 address" if {
	contains(value, ":")
	ip_family(value) == "IPv4"
} else := sprintf("must have no bits set beyond the prefix length, as in %q", [network]) if {
	[address, _] := split(value, "/")
	some network in net.cidr_merge([value])
	host := concat("/", [split(network, "/")[0], {"IPv4": "32", "IPv6": "128"}[ip_family(value)]])
	net.cidr_contains(host, address) == false
}
