# METADATA
# title: Ingress serves a host without TLS
# description: >-
#   Unless the certificate is set elsewhere, such as on a cloud load balancer, the host's traffic is in clear text.
# custom:
#   severity: warning
#   enabled: false
#   remedy: List the host under `spec.tls`.
#   kinds: [Ingress]
package policy.ingress_without_tls

findings contains {"msg": "the Ingress has no tls entry", "path": ["spec", "tls"]} if not input.object.spec.tls[0]

findings contains {"msg": msg, "path": ["spec", "rules", position, "host"]} if {
	input.object.spec.tls[0]
	some position, rule in input.object.spec.rules
	rule.host != ""
	not _covered(rule.host)

	msg := sprintf("no tls entry covers the host %q", [rule.host])
}

_covered(host) if {
	some entry in input.object.spec.tls
	some listed in entry.hosts
	{host, regex.replace(host, `^[^.]+`, "*")}[listed]
}

# An entry with no hosts is the default for all.
_covered(_) if {
	some entry in input.object.spec.tls
	not entry.hosts[0]
}
