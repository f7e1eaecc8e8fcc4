# METADATA
# title: Object is in the default namespace
# description: Applications that share the default namespace cannot be given their own access rules or quotas.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Set `metadata.namespace`, or pass `--namespace` if it is chosen when deploying.
#   kinds: [Workload, Service]
#   kube_linter: use-namespace
package policy.use_namespace

findings contains {"msg": "the object is in the default namespace", "path": ["metadata", "namespace"]} if {
	input.namespace == "default"
}
