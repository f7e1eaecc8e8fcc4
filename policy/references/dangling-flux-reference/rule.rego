# METADATA
# title: Flux source or dependency is missing
# description: >-
#   Flux does not reconcile a HelmRelease or Kustomization until its source and dependencies are ready. It is an error
#   where the whole cluster is in the repository and no gap could supply the object, and a warning elsewhere.
# custom:
#   severity: error
#   kinds: [helm.toolkit.fluxcd.io/HelmRelease, kustomize.toolkit.fluxcd.io/Kustomization]
#   needs:
#     - helm.toolkit.fluxcd.io/HelmRelease
#     - kustomize.toolkit.fluxcd.io/Kustomization
#     - source.toolkit.fluxcd.io/GitRepository
#     - source.toolkit.fluxcd.io/HelmRepository
#     - source.toolkit.fluxcd.io/OCIRepository
#     - source.toolkit.fluxcd.io/Bucket
#     - source.toolkit.fluxcd.io/HelmChart
#     - source.toolkit.fluxcd.io/ExternalArtifact
#   remedy: Correct the name, or pass the folder that holds the object with `--known`.
package policy.dangling_flux_reference

import data.lib.references

findings contains finding if some finding in references.findings_of({"depends on", "source"})
