# METADATA
# title: Manifest is never applied
# description: >-
#   A manifest, or a folder with a kustomization, lies beside a deployed kustomization that neither lists it nor has it
#   commented out. Nothing else uses it, so it most likely was forgotten.
# custom:
#   severity: warning
#   native: true
#   remedy: List it under `resources`, or comment it out there to show that it is left out on purpose.
package policy.never_applied
