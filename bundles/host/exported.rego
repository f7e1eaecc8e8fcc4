# METADATA
# description: |
#   The user's config, as the adapters read it. These values show its shape:
#   an export replaces this file with one that holds the real ones.
package lib.exported

# By id. `fixed` says that the user chose the severity, so that no finding lowers it.
rules := {"privileged-container": {
	"severity": "warning",
	"fixed": false,
	"remedy": "Remove `privileged`.",
	"names": ["privileged-container", "security"],
	"annotations": ["ignore.crosscheck/privileged-container"],
	"kinds": [["", "Pod"]],
	"when": ["privileged"],
	"needs_set": false,
	"params": {},
}}

# Each has lists of globs under any of "rules", "kinds", "namespaces", "names" and "paths".
ignores := [{"namespaces": ["sandbox"]}]

default_namespace := "default"

# Pairs of API group and kind.
cluster_scoped := [["", "Namespace"]]
