package lib.podspec

import data.lib.versions

# Shapes of lib.fields that several parts of a pod spec have.

# A path that stays inside its volume.
inner_path := {"avoid": [`^/|(^|/)\.\.(/|$)`, `must be a relative path without ".."`]}

# The same, where the kubelet keeps the names that start with ".." for itself.
file_path := {"avoid": [`^/|^\.\.|/\.\.(/|$)`, `must be a relative path without ".."`]}

no_backsteps := {"avoid": [`(^|/)\.\.(/|$)`, `must not contain ".."`]}

pull_policy := {"enum": ["Always", "IfNotPresent", "Never"]}

default env_name := {"match": [`^[ -<>-~]+$`, `must be printable ASCII characters other than "="`]}

env_name := {"match": [
	_strict_env_name,
	`must be letters, digits, "_", "-" and ".", not starting with a digit, before Kubernetes 1.32`,
]} if {
	not versions.has("relaxed env names")
} else := {"match": [_strict_env_name, `must be letters, digits, "_", "-" and ".", not starting with a digit, in a Rollout`]} if {
	input.object.kind == "Rollout"
}

_strict_env_name := `^([-_a-zA-Z]|\.[-\w])[-.\w]*$`

# What probes and hooks can both do.
actions := {
	"exec": {"required": ["command"]},
	"httpGet": {
		"required": ["port"],
		"fields": {
			"httpHeaders": {"items": {"required": ["name"], "fields": {"name": {"format": "http_header"}}}},
			"port": {"port": true, "pointer": true},
			"scheme": {"enum": ["HTTP", "HTTPS"]},
		},
	},
	"tcpSocket": {"required": ["port"], "fields": {"port": {"port": true, "pointer": true}}},
}
