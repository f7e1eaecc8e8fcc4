# METADATA
# description: |
#   Leads from ids to Rego packages. These entries show the shape:
#   an export replaces this file with one that lists the enabled rules.
package crosscheck.dispatch

import data.policy.privileged_container

# The findings of each rule for the request that is the input.
findings["privileged-container"] := privileged_container.findings

# What the user's conftest-style policies say, each [id, severity, result].
policy_results contains ["main", "error", "there are no objects"] if count(input) == 0

# "combined" or "document".
policy_input := "combined"
