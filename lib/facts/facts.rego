# METADATA
# description: |
#   What the host knows beyond the objects themselves. Only the runner gives all of it,
#   so rules read it here, where each fact has a meaning on every host.
package lib.facts

# Whether the set holds all that is deployed to a namespace.
all_seen(namespace) if {
	input.unseen
	not input.unseen[namespace]
	not input.unseen["*"]
}

all_seen(_) if input.complete

# Whether what a deployer's object, such as a Flux Kustomization, applies is in the set.
followed(ref) if input.followed[concat("/", [ref.kind, ref.namespace, ref.name])]

# Whether the value at a path of the judged object is only known at deployment.
unknown(path) if {
	some prefix in input.unknown
	array.slice(path, 0, count(prefix)) == prefix
}

# "flux", "argocd" or "helm", or "" where nothing says who applies the judged object.
applier := object.get(input, "applier", "")
