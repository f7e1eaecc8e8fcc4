# METADATA
# title: Ingress leads to no Service
# description: Requests for a backend whose Service or port does not exist fail.
# custom:
#   severity: error
#   kinds: [Ingress]
#   needs: [Service]
#   remedy: Name a Service of the Ingress's namespace, and one of that Service's ports.
#   kube_linter: dangling-ingress
package policy.dangling_ingress

import data.lib.references

findings contains finding if some finding in references.findings_of({"routes to"})
