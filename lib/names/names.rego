# METADATA
# description: The formats that the API server demands of names and other strings.
package lib.names

import data.lib.versions

# Each format's pattern, its greatest length (or that of the part before the slash), and the words that follow "must be".
formats := {
	"dns_label": {
		"pattern": `^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`,
		"max": 63,
		"words": `lower-case letters, digits and "-", starting and ending with a letter or digit`,
	},
	"rfc1035_label": {
		"pattern": `^[a-z]([-a-z0-9]*[a-z0-9])?$`,
		"max": 63,
		"words": `lower-case letters, digits and "-", starting with a letter and ending with a letter or digit`,
	},
	"dns_subdomain": {
		"pattern": `^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`,
		"max": 253,
		"words": `lower-case letters, digits, "-" and ".", with a letter or digit at each end and around each dot`,
	},
	"wildcard_subdomain": {
		"pattern": `^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`,
		"max": 253,
		"words": `a lower-case host name such as "shop.example.com" or "*.example.com", with no scheme, port or path`,
	},
	"fqdn": {
		"pattern": `^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)+\.?$`,
		"max": 254,
		"words": `a lower-case domain name of two or more parts, such as "example.com"`,
	},
	"domain_path": {
		"pattern": `^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[-\w/.~%!$&'()*+,;=:]+$`,
		"words": `a lower-case domain, "/" and a path, such as "example.com/name"`,
	},
	"qualified_name": {
		"pattern": `^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[^\W_]([-.\w]{0,61}[^\W_])?$`,
		"max_prefix": 253,
		# regal ignore:line-length
		"words": `at most 63 letters, digits, "-", "_" and ".", starting and ending with a letter or digit, after an optional lower-case prefix such as "example.com/"`,
	},
	"prefixed_name": {
		"pattern": `^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[^\W_]([-.\w]{0,61}[^\W_])?$`,
		"max_prefix": 253,
		"words": `a lower-case domain, "/" and at most 63 letters, digits, "-", "_" and ".", such as "example.com/name"`,
	},
	"label_value": {
		"pattern": `^([^\W_]([-.\w]*[^\W_])?)?$`,
		"max": 63,
		"words": `letters, digits, "-", "_" and ".", starting and ending with a letter or digit`,
	},
	"port_name": {
		"pattern": `^([a-z0-9]+-)*[0-9]*[a-z][a-z0-9]*(-[a-z0-9]+)*$`,
		"max": 15,
		"words": `lower-case letters, digits and single inner hyphens, with at least one letter`,
	},
	"path_segment": {
		"pattern": `^(\.?[^/%.][^/%]*|\.\.[^/%]+|)$`,
		"words": `free of "/" and "%", and neither "." nor ".."`,
	},
	"config_key": {
		"pattern": `^(\.?[-\w][-.\w]*)$`,
		"max": 253,
		"words": `letters, digits, "-", "_" and ".", and neither be "." nor start with ".."`,
	},
	"c_identifier": {
		"pattern": `^[A-Za-z_]\w*$`,
		"words": `letters, digits and "_", not starting with a digit`,
	},
	"percent": {
		"pattern": `^\d+%$`,
		"words": `a whole number without quotes, or a whole percentage such as "25%"`,
	},
	"percent_to_100": {
		"pattern": `^0*(\d{1,2}|100)%$`,
		"words": `a whole number without quotes, or a whole percentage up to "100%"`,
	},
	"api_version": {
		"pattern": `^[^/]*/?[^/]+$`,
		"words": `a version such as "v1", or a group and a version such as "apps/v1"`,
	},
	"finalizer": {
		# regal ignore:line-length
		"pattern": `^(kubernetes|orphan|foregroundDeletion|[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/[^\W_]([-.\w]{0,61}[^\W_])?)$`,
		"max_prefix": 253,
		"words": `a standard finalizer, or a lower-case domain, "/" and a name, such as "example.com/clean-up"`,
	},
	"duration": {
		"pattern": `^[-+]?(0|((\d+\.?\d*|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$`,
		"words": `a duration such as "90s" or "1h30m"`,
	},
	"driver_name": {
		"pattern": `(?i)^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`,
		"max": 63,
		"words": `a domain name such as "ebs.csi.aws.com"`,
	},
	"signer_name": {
		# regal ignore:line-length
		"pattern": `^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)+/[a-z0-9]([-a-z0-9]{0,251}[a-z0-9])?(\.[a-z0-9]([-a-z0-9]{0,251}[a-z0-9])?)*$`,
		"max_prefix": 253,
		"words": `a lower-case domain and a path, such as "example.com/signer"`,
	},
	"http_header": {
		"pattern": `^[-A-Za-z0-9]+$`,
		"words": `letters, digits and "-"`,
	},
}

# The format of a Service's name, which may start with a digit from 1.36.
default service_format := "rfc1035_label"

service_format := "dns_label" if {
	versions.has("Service names start with a digit")
}

# Whether a string has a format: one of those above, "ip", "endpoint_ip" or "cidr".
valid(format, value) if not problem(format, value)

# What is wrong with a string, as words to follow it: `must be ...`. Undefined when nothing is.
problem(format, value) := sprintf("must be %s", [formats[format].words]) if {
	regex.match(formats[format].pattern, value) == false
} else := words if {
	words := _length_problem(formats[format], value)
} else := _address_problem(format, value) if {
	format in {"ip", "endpoint_ip", "cidr"}
}

_length_problem(format, value) := sprintf("must be at most %d characters long, not %d", [format.max, count(value)]) if {
	format.max < count(value)
}

_length_problem(format, value) := sprintf("must have at most %d characters before the slash", [format.max_prefix]) if {
	format.max_prefix < indexof(value, "/")
}
