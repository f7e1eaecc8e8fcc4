# METADATA
# description: |
#   What the objects of the set use, read through nearest.is_used. Like lib.index it never reads `input`,
#   so that it is worked out once for a set. Its rules are comprehensions, as OPA takes quadratic time over a large partial rule.
package lib.usage

import data.lib.products
import data.lib.relations
import data.lib.workloads

# What some object refers to: a set of [kind, namespace, name].
# regal ignore:prefer-set-or-object-rule
linked := {[kind, link.namespace, link.name] |
	some [namespace, resource] in _objects
	some link in relations.links_of(resource, namespace)
	kind := regex.replace(link.kind, `^.*/`, "")
}

# The words that may name an object in a way that the table of relations does not know.
# regal ignore:prefer-set-or-object-rule
mentioned := {word |
	some [_, resource] in _objects
	some text in _possible_names(resource)
	some word in regex.find_n(`[a-z0-9][a-z0-9.-]*`, text, -1)
}

_objects := array.concat(
	[["", resource] | resource := data.inventory.cluster[_][_][_]],
	[[namespace, resource] | resource := data.inventory.namespace[namespace][_][_][_]],
)

_possible_names(resource) := union({
	{value | some key, value in resource.metadata.annotations; regex.match(`(?i)secret|configmap`, key)},
	{name | name := resource.rules[_].resourceNames[_]},
	{name | some field in ["imagePullSecrets", "secrets"]; name := resource[field][_].name},
	{argument | some container in workloads.containers_of(workloads.pod_of(resource)); argument := container.spec.args[_]},
	{variable.value |
		some container in workloads.containers_of(workloads.pod_of(resource))
		some variable in container.spec.env
		regex.match(`(?i)secret|config_?map`, variable.name)
	},
	_named_in_spec(resource) - {made.name | some made in products.of(resource)},
})

_named_in_spec(resource) := {value |
	contains(resource.apiVersion, ".")
	not regex.match(`\.k8s\.io/|^(kustomize\.toolkit\.fluxcd|cert-manager)\.io/`, resource.apiVersion)
	not workloads.kinds[resource.kind]
	walk(resource.spec, [path, value])
	is_string(value)
	count(value) <= 253

	# Labels, and the keys of a secret store, are often an application's name.
	count({"extract", "labels", "matchLabels", "remoteRef", "selector"} & {step | some step in path}) == 0
}
