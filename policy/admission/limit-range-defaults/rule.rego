# METADATA
# title: A LimitRange's defaults make the pod invalid
# description: >-
#   The server gives a container the requests and limits that it lacks from the namespace's LimitRange, and then
#   validates the pod. A request above the default limit is refused. Where a LimitRange has no `default`, its `max` is
#   the default limit.
# custom:
#   severity: error
#   remedy: Set both the request and the limit on the container.
#   kinds: [Workload]
#   native: true
package policy.limit_range_defaults
