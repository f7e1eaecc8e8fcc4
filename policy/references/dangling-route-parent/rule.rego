# METADATA
# title: Route attaches to no Gateway
# description: >-
#   A route whose parent does not exist serves nothing. A Gateway of another namespace is only missed in a set that has some.
# custom:
#   severity: error
#   kinds:
#     - gateway.networking.k8s.io/HTTPRoute
#     - gateway.networking.k8s.io/GRPCRoute
#     - gateway.networking.k8s.io/TCPRoute
#     - gateway.networking.k8s.io/TLSRoute
#     - gateway.networking.k8s.io/UDPRoute
#   needs: [gateway.networking.k8s.io/Gateway, Service]
#   when: [parentRefs]
#   remedy: Name an existing Gateway, with its namespace if that differs.
package policy.dangling_route_parent

import data.lib.references

findings contains finding if some finding in references.findings_of({"attaches to"})
