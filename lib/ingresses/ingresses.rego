# METADATA
# description: The hosts and paths that an Ingress claims from its controller.
package lib.ingresses

# The class of an Ingress, which is "" for the cluster's default one.
class(ingress) := name if {
	name := ingress.spec.ingressClassName
} else := object.get(ingress, ["metadata", "annotations", "kubernetes.io/ingress.class"], "")

# Each {"key", "host", "route", "backend", "path"}. Two Ingresses with one key ask for the same requests.
claims(ingress) := [{"key": key, "host": host, "route": route, "backend": object.get(entry, "backend", {}), "path": path} |
	not _has_own_balancer(ingress)
	conditions := [sprintf("%s=%v", [name, value]) | some name, value in ingress.metadata.annotations; regex.match(_narrowing, name)]
	some position, rule in ingress.spec.rules
	host := object.get(rule, "host", "")
	some nested, entry in rule.http.paths
	route := regex.replace(object.get(entry, "path", ""), `^$`, "/")
	exact := ["exact" | entry.pathType == "Exact"]
	key := concat(" ", array.concat(array.concat([class(ingress), host, route], exact), sort(conditions)))
	path := ["spec", "rules", position, "http", "paths", nested]
]

# The annotations by which controllers send only some of a path's requests to an Ingress.
_narrowing := concat("|", [
	`/canary$`, `^alb\.ingress\.kubernetes\.io/(conditions\.|group\.name$|listen-ports$)`, `/router\.entrypoints$`,
	`^konghq\.com/(headers\.|methods$|protocols$|snis$)`, `/skipper-predicate$`, `/route-acl$`, `/(exact|prefix|regex)-match-|/match-method$`,
])

# These controllers make a load balancer for each Ingress.
_has_own_balancer(ingress) if {
	regex.match(`(^|-)(alb|gce|tailscale)($|-)`, class(ingress))
	not ingress.metadata.annotations["alb.ingress.kubernetes.io/group.name"]
}

_has_own_balancer(ingress) if {
	some name, _ in ingress.metadata.annotations
	regex.match(`^alb\.ingress\.kubernetes\.io/|^networking\.gke\.io/|/ingress\.(global|regional)-static-ip-name$`, name)
	not ingress.metadata.annotations["alb.ingress.kubernetes.io/group.name"]
}
