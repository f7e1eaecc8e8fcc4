# METADATA
# title: Prometheus cannot load the rule
# description: >-
#   The Prometheus operator's webhook refuses a PrometheusRule whose PromQL, durations or alert templates do not parse,
#   or whose groups share a name. Without the webhook, the operator leaves out all of the object's rules.
# custom:
#   severity: error
#   kinds: [monitoring.coreos.com/PrometheusRule]
#   native: true
#   remedy: Correct the rule. One fault keeps every rule of the object from being loaded.
package policy.prometheus_rule
