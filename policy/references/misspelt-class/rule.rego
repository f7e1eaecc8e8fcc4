# METADATA
# title: Class is one slip from one that is defined
# description: >-
#   A claim with an unknown storage class stays pending, an Ingress or Gateway with an unknown class is served by
#   nothing, and a pod with an unknown priority class is refused. Most classes come with the platform, so only a name
#   that is one slip from a class of the set is reported.
# custom:
#   severity: error
#   kinds: [Workload, PersistentVolumeClaim, Ingress, gateway.networking.k8s.io/Gateway, postgresql.cnpg.io/Cluster]
#   needs: [StorageClass, IngressClass, PriorityClass, gateway.networking.k8s.io/GatewayClass]
#   when: [storageClassName, storageClass, ingressClassName, gatewayClassName, priorityClassName]
#   remedy: Correct the name, or declare the class under `external` in the config.
package policy.misspelt_class

import data.lib.references

findings contains finding if some finding in references.findings_of({"class"})
