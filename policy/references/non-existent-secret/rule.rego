# METADATA
# title: Pod uses a missing Secret or key
# description: >-
#   A pod does not start until the Secrets of its volumes and `envFrom` exist, and cannot pull a private image
#   without its pull secret.
# custom:
#   severity: error
#   kinds: [Workload, monitoring.coreos.com/Prometheus, monitoring.coreos.com/Alertmanager]
#   needs: [Secret, cert-manager.io/Certificate, external-secrets.io/ExternalSecret, bitnami.com/SealedSecret]
#   when: [secret, secrets, secretRef, secretName, imagePullSecrets, nodePublishSecretRef]
#   remedy: Correct the name, add the Secret, or declare it under `external` in the config.
package policy.non_existent_secret

import data.lib.references

findings contains finding if {
	some finding in references.findings_for({link |
		some link in references.broken
		link.kind == "Secret"
		link.relation in {"env from", "mounts", "pulls with"}
	})
}
