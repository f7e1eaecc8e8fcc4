# METADATA
# title: Liveness probe names a port that its container lacks
# description: >-
#   The kubelet cannot resolve the name, so the probe never protects the container. A port given by number need
#   not be declared.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [livenessProbe]
#   remedy: Use the name of one of this container's ports, or the port's number.
#   kube_linter: liveness-port
package policy.liveness_port

import data.lib.references

findings contains finding if some finding in references.probe_findings("livenessProbe")
