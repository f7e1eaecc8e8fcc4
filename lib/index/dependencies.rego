package lib.index

# What Flux's objects wait for: dependencies[""][kind]["namespace/name"] lists others in that form.
# They reach across namespaces, so all are filed under the cluster.
# regal ignore:prefer-set-or-object-rule
dependencies[""] := {concat("/", [group, kind]): _waiting(group, kind) |
	some kind, group in {"HelmRelease": "helm.toolkit.fluxcd.io", "Kustomization": "kustomize.toolkit.fluxcd.io"}
}

_waiting(group, kind) := object.union_n([{concat("/", [namespace, name]): awaited} |
	some namespace, by_version in data.inventory.namespace
	some api_version, by_kind in by_version
	startswith(api_version, group)
	some name, resource in by_kind[kind]
	awaited := [concat("/", [object.get(other, "namespace", namespace), other.name]) | some other in resource.spec.dependsOn]
])
