# METADATA
# description: What the targeted version of Kubernetes has. The tables come from the runner's package kube/history.
package lib.versions

import data.lib.settings

# Whether a stock server keeps a field, or has a change of behaviour.
has(name) if settings.kubernetes_minor >= _fields[name]

has(name) if settings.kubernetes_minor >= _changes[name]

# A place, {"spec", "path"}, without the fields that the server drops. Only the runner leaves them out by itself.
kept(place) := {"spec": object.remove(place.spec, _dropped), "path": place.path}

_dropped contains field if {
	some field, minor in _fields
	minor > settings.kubernetes_minor
}
