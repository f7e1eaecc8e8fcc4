# METADATA
# title: Container's memory request or limit is in a forbidden range
# description: An amount that is too small starves the container, and one that is too large wastes the node.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Set an amount outside the range.
#   kinds: [Workload]
#   kube_linter: memory-requirements
#   params: {requirementsType: limit, lowerBoundMB: 0}
#   param_info:
#     requirementsType:
#       doc: Which amount is judged.
#       enum: [request, limit, any]
#       required: true
#     lowerBoundMB:
#       doc: The least amount that is reported, in MiB. An unset amount is 0.
#     upperBoundMB:
#       doc: The greatest amount that is reported, in MiB. Without it there is no bound.
#       type: integer
#   example_params: {requirementsType: limit, upperBoundMB: 0}
#   checks:
#     unset-memory-requirements:
#       title: Container has no memory limit
#       description: A leak in it can take the memory of every other pod on the node.
#       remedy: Set `resources.limits.memory` to the most that the container should use.
#       params: {requirementsType: limit, upperBoundMB: 0}
package policy.memory_requirements

import data.lib.requirements

findings := requirements.within("memory", input.params.requirementsType, _millis(input.params.lowerBoundMB), _upper_bound)

_millis(mebibytes) := mebibytes * 1048576000

default _upper_bound := null

_upper_bound := _millis(input.params.upperBoundMB)
