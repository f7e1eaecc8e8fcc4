# METADATA
# title: Change to an immutable ConfigMap or Secret
# description: >-
#   Once a ConfigMap or Secret has `immutable: true`, the API server refuses any change to its data, and to that flag.
# custom:
#   severity: error
#   kinds: [ConfigMap, Secret]
#   sensitive: true
#   remedy: Give it a new name, and use that name wherever it is used. Kustomize's generators do both by themselves.
package policy.immutable_data

import data.lib.updates

findings contains object.union(finding, {"path": _as_written(finding.path)}) if {
	updates.before.immutable
	paths := [path | some field in ["immutable", "data", "binaryData"]; some path in updates.changes([field])]
	finding := updates.refusal(paths, sprintf("the %s is immutable", [input.object.kind]))
}

_as_written(path) := ["stringData", path[1]] if {
	input.object.stringData[path[1]]
} else := path
