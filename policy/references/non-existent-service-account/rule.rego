# METADATA
# title: Pod runs as a missing ServiceAccount
# description: The API server refuses a pod whose ServiceAccount does not exist, so its workload never starts.
# custom:
#   severity: error
#   kinds: [Workload, monitoring.coreos.com/Prometheus, monitoring.coreos.com/Alertmanager]
#   needs: [ServiceAccount]
#   when: [serviceAccountName, serviceAccount]
#   remedy: Correct the name, add the ServiceAccount, or declare it under `external` in the config.
#   kube_linter: non-existent-service-account
package policy.non_existent_service_account

import data.lib.references

findings contains finding if some finding in references.findings_of({"runs as"})
