# METADATA
# title: Pod breaks the restricted Pod Security Standard
# description: The restricted standard adds hardening to the baseline, whose controls it includes.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Change the setting that the finding names.
#   kinds: [Workload]
#   params: {version: latest}
#   param_info:
#     version:
#       doc: The version of the standard, such as `v1.30`. `latest` is that of the targeted Kubernetes.
package policy.pod_security_restricted

import data.lib.pod_security

findings := pod_security.findings("restricted", input.params.version, "the restricted standard")
