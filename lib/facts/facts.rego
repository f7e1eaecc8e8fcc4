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
followed(ref) if input.deployers[_key(ref)].followed

# What a deployer's object applies, of the built-in kinds: {"namespaces", "cluster_kinds": [{"group", "kind"}]}.
applied_by(ref) := input.deployers[_key(ref)]

# Whether the runner has met all that deployers apply to the set's cluster, but for its gaps.
whole if input.whole

# The parts of the set that are not seen. Each is {"namespace", "values", "gap"}. "values" holds the release's name and
# values for a chart, and is "" for any other part. "gap" names a gap, and is "" for a part that failed to load.
# "upstream" is true for a remote base or a folder of CRDs, as seen from the namespaces that its own unit does not use.
unseen_parts := object.get(input, "suppliers", [])

# Those that may put objects in a namespace.
suppliers(namespace) := [supplier | some supplier in unseen_parts; supplier.namespace in {namespace, "*"}]

# Whether the value at a path of the judged object is only known at deployment.
unknown(path) if {
	some prefix in input.unknown
	array.slice(path, 0, count(prefix)) == prefix
}

# Whether a deployer is known to apply the judged object, so that nothing else changes it on its way.
claimed if input.claimed

# "flux", "argocd" or "helm", or "" where nothing says who applies the judged object.
applier := object.get(input, "applier", "")

# "server-side", "client-side" or "replace", or "" where it is not known how the judged object is applied.
method := "replace" if {
	"Replace=true" in _sync_options
} else := "server-side" if {
	"ServerSideApply=true" in _sync_options
} else := "client-side" if {
	"ServerSideApply=false" in _sync_options
	input.method == "server-side"
} else := object.get(input, "method", "")

_sync_options contains trim_space(option) if {
	applier == "argocd"
	some option in split(input.object.metadata.annotations["argocd.argoproj.io/sync-options"], ",")
}

# Whether the judged object's kind has a namespace, and its applier has none to give it.
needs_namespace if input.needs_namespace

# Whether an object comes of the same release or Application as the judged one. Only a hook is told.
sibling(ref) if input.siblings[_key(ref)]

# The applier as messages call it.
applier_name := object.get({"argocd": "Argo CD", "flux": "Flux", "helm": "Helm"}, applier, "")

_key(ref) := concat("/", [ref.kind, ref.namespace, ref.name])
