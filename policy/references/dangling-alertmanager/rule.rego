# METADATA
# title: Prometheus sends alerts to no Service
# description: Alerts for a Service or port that does not exist reach nobody.
# custom:
#   severity: error
#   kinds: [monitoring.coreos.com/Prometheus]
#   needs: [Service, monitoring.coreos.com/Alertmanager]
#   when: [alertmanagers]
#   remedy: Name the Service in front of the Alertmanager, and one of its ports.
package policy.dangling_alertmanager

import data.lib.references

findings contains finding if some finding in references.findings_of({"alerts"})
