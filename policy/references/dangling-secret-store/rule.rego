# METADATA
# title: ExternalSecret's store is missing
# description: >-
#   The Secret is not made until the store or generator exists. A reference means a SecretStore of the same namespace
#   unless it gives a `kind`. A ClusterSecretStore is only missed in a set that has some store.
# custom:
#   severity: error
#   kinds: [external-secrets.io/ExternalSecret, external-secrets.io/ClusterExternalSecret, external-secrets.io/PushSecret]
#   needs: [external-secrets.io/SecretStore, external-secrets.io/ClusterSecretStore]
#   remedy: Correct the name or the kind, add the store, or declare it under `external` in the config.
package policy.dangling_secret_store

import data.lib.facts
import data.lib.references

findings contains finding if {
	some finding in references.findings_for({link |
		some link in references.broken
		link.relation == "fetches from"
		_visible(link)
	})
}

_visible(_) if facts.accounted

# Gatekeeper does not sync the generators, which are of many kinds.
_visible(link) if endswith(link.kind, "SecretStore")
