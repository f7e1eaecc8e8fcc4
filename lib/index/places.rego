package lib.index

# Where the set holds each kind: places[""][kind] is a set of [namespace, apiVersion].
places[""] := {kind: {[namespace, api_version] | by_namespace[namespace][api_version]} | some kind, by_namespace in by_kind} if {
	by_kind := object.union_n([{kind: {namespace: {api_version: true}}} |
		some namespace in _scopes
		some api_version, kinds in _by_version(namespace)
		some kind, _ in kinds
	])
}

default _scopes := {""}

_scopes := {""} | object.keys(data.inventory.namespace)
