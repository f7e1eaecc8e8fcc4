# METADATA
# title: Startup probe names a port that its container lacks
# description: >-
#   The kubelet cannot resolve the name, so the container never counts as started. A port given by number need not
#   be declared.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [startupProbe]
#   remedy: Use the name of one of this container's ports, or the port's number.
#   kube_linter: startup-port
package policy.startup_port

import data.lib.references

findings contains finding if some finding in references.probe_findings("startupProbe")
