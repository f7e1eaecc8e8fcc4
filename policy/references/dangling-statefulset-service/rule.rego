# METADATA
# title: StatefulSet's Service is missing
# description: Without the Service that `serviceName` names, the StatefulSet's pods have no DNS names.
# custom:
#   severity: warning
#   kinds: [StatefulSet]
#   needs: [Service]
#   when: [serviceName]
#   remedy: Add a headless Service of this name that selects the pods, or correct `serviceName`.
package policy.dangling_statefulset_service

import data.lib.references

findings contains finding if some finding in references.findings_of({"named by"})
