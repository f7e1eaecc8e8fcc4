# METADATA
# title: Service is exposed outside the cluster
# description: >-
#   A NodePort or LoadBalancer Service is reachable without passing the cluster's ingress and its controls.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Use a ClusterIP Service behind an Ingress or a Gateway.
#   kinds: [Service]
#   when: [type]
#   kube_linter: forbidden-service-types
#   params: {forbiddenServiceTypes: [NodePort, LoadBalancer]}
#   param_info:
#     forbiddenServiceTypes:
#       doc: The types that may not be written.
package policy.exposed_services

findings contains {"msg": sprintf("the type %s is forbidden", [input.object.spec.type]), "path": ["spec", "type"]} if {
	some forbidden in input.params.forbiddenServiceTypes
	lower(forbidden) == lower(input.object.spec.type)
}
