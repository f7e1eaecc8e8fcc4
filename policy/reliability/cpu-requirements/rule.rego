# METADATA
# title: Container's CPU request or limit is in a forbidden range
# description: An amount that is too small starves the container, and one that is too large wastes the node.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Set an amount outside the range.
#   kinds: [Workload]
#   kube_linter: cpu-requirements
#   params: {requirementsType: request, lowerBoundMillis: 0}
#   param_info:
#     requirementsType:
#       doc: Which amount is judged.
#       enum: [request, limit, any]
#       required: true
#     lowerBoundMillis:
#       doc: The least amount that is reported, in millicores. An unset amount is 0.
#     upperBoundMillis:
#       doc: The greatest amount that is reported, in millicores. Without it there is no bound.
#       type: integer
#   example_params: {requirementsType: request, upperBoundMillis: 0}
#   checks:
#     unset-cpu-requirements:
#       title: Container requests no CPU
#       description: The scheduler reserves nothing for it, so it is the first to starve on a busy node.
#       remedy: Set `resources.requests.cpu` to what the container normally uses.
#       params: {requirementsType: request, upperBoundMillis: 0}
package policy.cpu_requirements

import data.lib.requirements

findings := requirements.within("cpu", input.params.requirementsType, input.params.lowerBoundMillis, _upper_bound)

default _upper_bound := null

_upper_bound := input.params.upperBoundMillis
