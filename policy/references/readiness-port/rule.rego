# METADATA
# title: Readiness probe names a port that its container lacks
# description: >-
#   The kubelet cannot resolve the name, so the pod never becomes ready. A port given by number need not be
#   declared.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [readinessProbe]
#   remedy: Use the name of one of this container's ports, or the port's number.
#   kube_linter: readiness-port
package policy.readiness_port

import data.lib.references

findings contains finding if some finding in references.probe_findings("readinessProbe")
