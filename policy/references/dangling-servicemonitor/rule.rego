# METADATA
# title: ServiceMonitor finds no Service or port
# description: >-
#   Prometheus scrapes nothing for it. The selector matches a Service's own labels, and only in the monitor's
#   namespace unless there is a `namespaceSelector`.
# custom:
#   severity: error
#   kinds: [monitoring.coreos.com/ServiceMonitor]
#   needs: [Service]
#   remedy: Match the Service's labels and namespace, and use the name of one of its ports.
#   kube_linter: dangling-servicemonitor
package policy.dangling_servicemonitor

import data.lib.references

findings contains finding if some finding in references.monitor_findings("endpoints")
