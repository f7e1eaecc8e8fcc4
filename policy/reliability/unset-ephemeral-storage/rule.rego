# METADATA
# title: Container has no ephemeral storage limit
# description: Its logs and scratch files can fill the node's disk, and then other pods are evicted.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Set `resources.limits.ephemeral-storage`.
#   kinds: [Workload]
package policy.unset_ephemeral_storage

import data.lib.requirements

findings := requirements.within("ephemeral-storage", "limit", 0, 0)
