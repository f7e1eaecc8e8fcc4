# METADATA
# title: Variable comes from a missing ConfigMap, Secret or key
# description: A container does not start until every variable that is not optional has its source.
# custom:
#   severity: error
#   kinds: [Workload]
#   needs: [ConfigMap]
#   when: [configMapKeyRef, secretKeyRef]
#   remedy: >-
#     Correct the name or key, add what is missing, or mark the reference `optional`. Declare an object that lives
#     outside git under `external` in the config.
#   kube_linter: env-value-from
#   params: {ignoredSecrets: [], ignoredConfigMaps: []}
#   param_info:
#     ignoredSecrets: {doc: Names of Secrets not to judge., format: regex}
#     ignoredConfigMaps: {doc: Names of ConfigMaps not to judge., format: regex}
package policy.env_value_from

import data.lib.references

findings contains finding if {
	some finding in references.findings_for({link |
		some link in references.broken
		link.relation == "env"
		not _ignored(link)
	})
}

_ignored(link) if {
	patterns := {"ConfigMap": input.params.ignoredConfigMaps, "Secret": input.params.ignoredSecrets}
	some pattern in patterns[link.kind]
	regex.match(pattern, link.name)
}
