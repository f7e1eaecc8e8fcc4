# METADATA
# title: KEDA trigger's authentication is missing
# description: >-
#   KEDA cannot read a trigger, and so does not scale by it, without its TriggerAuthentication and the keys that this
#   names.
# custom:
#   severity: error
#   kinds: [keda.sh/ScaledObject, keda.sh/ScaledJob, keda.sh/TriggerAuthentication]
#   needs:
#     - keda.sh/TriggerAuthentication
#     - keda.sh/ClusterTriggerAuthentication
#     - ConfigMap
#     - Secret
#     - external-secrets.io/ExternalSecret
#     - bitnami.com/SealedSecret
#   when: [authenticationRef, secretTargetRef, configMapTargetRef]
#   remedy: Correct the name, kind or key, add what is missing, or declare it under `external` in the config.
package policy.dangling_trigger_authentication

import data.lib.references

findings contains finding if some finding in references.findings_of({"authenticates with", "reads"})
