# METADATA
# title: Pod uses a missing ConfigMap or key
# description: >-
#   A pod does not start until the ConfigMaps of its volumes and `envFrom` exist, with the keys that it picks.
# custom:
#   severity: error
#   kinds: [Workload, monitoring.coreos.com/Prometheus, monitoring.coreos.com/Alertmanager]
#   needs: [ConfigMap]
#   when: [configMap, configMapRef, configMaps]
#   remedy: Correct the name, add the ConfigMap, or declare it under `external` in the config.
package policy.non_existent_configmap

import data.lib.references

findings contains finding if {
	some finding in references.findings_for({link |
		some link in references.broken
		link.kind == "ConfigMap"
		link.relation in {"env from", "mounts"}
	})
}
