# METADATA
# description: Host names that stand for Services.
package lib.hosts

# The [namespace, name] of the Service that an Istio host means, seen from a namespace.
# Istio completes only a name without dots, so "cart.shop" is a host outside the cluster.
service(host, namespace) := [namespace, host] if regex.match(`^[^.*]+$`, host)

service(host, _) := [parts[1], parts[0]] if {
	regex.match(`^[^.*]+\.[^.*]+\.svc\.cluster\.local$`, host)
	parts := split(host, ".")
}

# The same for a host that may be a wildcard, with "*" for every namespace or name.
services(host, namespace) := service(host, namespace)

services(host, _) := [split(host, ".")[1], "*"] if regex.match(`^\*\.[^.*]+\.svc\.cluster\.local$`, host)

services(host, _) := ["*", "*"] if host in {"*", "*.local", "*.cluster.local", "*.svc.cluster.local"}
