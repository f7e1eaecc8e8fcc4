# METADATA
# title: Route leads to no Service
# description: Requests for a Gateway API backend whose Service or port does not exist fail.
# custom:
#   severity: error
#   kinds:
#     - gateway.networking.k8s.io/HTTPRoute
#     - gateway.networking.k8s.io/GRPCRoute
#     - gateway.networking.k8s.io/TCPRoute
#     - gateway.networking.k8s.io/TLSRoute
#     - gateway.networking.k8s.io/UDPRoute
#   needs: [Service]
#   when: [backendRefs, backendRef]
#   remedy: Name an existing Service, and one of that Service's ports.
package policy.dangling_route

import data.lib.references

findings contains finding if some finding in references.findings_of({"routes to"})
