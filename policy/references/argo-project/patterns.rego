package policy.argo_project

import data.lib.facts

# A pattern that starts with ! matches all else, and forbids what it does not match.
_matches(pattern, text) if {
	not startswith(pattern, "!")
	glob.match(pattern, null, text)
}

_matches(pattern, text) if {
	startswith(pattern, "!")
	not glob.match(substring(pattern, 1, -1), null, text)
}

_matches(pattern, text) if _is_unknown(pattern, text)

_is_unknown(pattern, text) if facts.any_unfilled([pattern, text])

_allows_repository(patterns, url) if {
	some allowed in patterns
	_matches_url(allowed, url)
	every pattern in patterns {
		not _denies_url(pattern, url)
	}
}

_matches_url("*", _)

_matches_url(pattern, _) if startswith(pattern, "!")

_matches_url(pattern, url) if glob.match(_normalized(pattern), ["/"], _normalized(url))

_matches_url(pattern, url) if _is_unknown(pattern, url)

_denies_url(pattern, url) if {
	startswith(pattern, "!")
	glob.match(_normalized(substring(pattern, 1, -1)), ["/"], _normalized(url))
}

# Argo CD writes an SSH address as user@host/path, with or without its scheme.
_normalized(url) := trim_prefix(regex.replace(text, `^([^/:]+@[^/:]+):`, "$1/"), "ssh://") if {
	text := trim_suffix(lower(trim_space(url)), ".git")
}

# The server and name of the destination. Only the cluster's Secret ties one to the other, so one of them is often not known.
_known := {"name": "in-cluster", "server": "https://kubernetes.default.svc"} if {
	input.object.spec.destination.name == "in-cluster"
} else := {field: value |
	some field, value in object.filter(input.object.spec.destination, ["name", "server"])
	value != ""
}

_cluster := sprintf("the cluster %q", [_known[min(object.keys(_known))]])

_forbids(namespace) if {
	not facts.unfilled(namespace)
	every entry in object.get(_project, "destinations", []) {
		not _may_allow(entry, namespace)
	}
}

_forbids(namespace) if {
	some entry in _project.destinations
	startswith(entry.namespace, "!")
	not _matches(entry.namespace, namespace)
	_matches(entry.server, _known.server)
}

_forbids(namespace) if {
	some entry in _project.destinations
	some field, value in _known
	startswith(entry[field], "!")
	not _matches(entry[field], value)
	_matches(object.get(entry, "namespace", ""), namespace)
}

_may_allow(entry, namespace) if {
	_matches(object.get(entry, "namespace", ""), namespace)
	some field in ["name", "server"]
	entry[field] != ""
	every known in object.filter(_known, [field]) {
		_matches(entry[field], known)
	}
}
