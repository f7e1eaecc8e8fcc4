# METADATA
# title: Device selector does not compile
# description: >-
#   The API server compiles the CEL that selects devices. It must be a condition on `device`, of at most 10 KiB, and
#   within the server's cost limit.
# custom:
#   severity: error
#   remedy: Correct the expression. It can read `device.driver`, `device.attributes` and `device.capacity`.
#   kinds: [DeviceClass, ResourceClaim, ResourceClaimTemplate]
#   native: true
package policy.device_selector
