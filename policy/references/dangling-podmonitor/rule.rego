# METADATA
# title: PodMonitor finds no pod or port
# description: >-
#   Prometheus scrapes nothing for it. It looks only in its own namespace unless there is a `namespaceSelector`.
# custom:
#   severity: error
#   kinds: [monitoring.coreos.com/PodMonitor]
#   needs: [Workload]
#   remedy: Match the pod template's labels and namespace, and use the name of a container port.
package policy.dangling_podmonitor

import data.lib.references

findings contains finding if some finding in references.monitor_findings("podMetricsEndpoints")
