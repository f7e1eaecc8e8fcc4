# METADATA
# title: Pod breaks the baseline Pod Security Standard
# description: The baseline standard rules out the known ways for a pod to take over its node.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Remove the setting that the finding names.
#   kinds: [Workload]
#   params: {version: latest}
#   param_info:
#     version:
#       doc: The version of the standard, such as `v1.30`. `latest` is that of the targeted Kubernetes.
package policy.pod_security_baseline

import data.lib.pod_security

findings := pod_security.findings("baseline", input.params.version, "the baseline standard")
