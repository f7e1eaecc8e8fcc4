# METADATA
# title: Flux's variables or values are missing
# description: >-
#   Flux does not reconcile a Kustomization or HelmRelease while a ConfigMap or Secret of its `substituteFrom` or `valuesFrom`
#   is absent, or lacks the key, unless the entry is optional.
# custom:
#   severity: error
#   kinds: [helm.toolkit.fluxcd.io/HelmRelease, kustomize.toolkit.fluxcd.io/Kustomization]
#   needs: [ConfigMap, Secret, external-secrets.io/ExternalSecret, bitnami.com/SealedSecret]
#   remedy: Correct the name, add the object, or declare it under `external` in the config.
package policy.dangling_flux_values

import data.lib.references

findings contains finding if some finding in references.findings_of({"takes values"})
