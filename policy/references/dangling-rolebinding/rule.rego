# METADATA
# title: Binding names a missing role or ServiceAccount
# description: >-
#   Such a binding grants nothing today, and grants its rights to whoever creates the missing object later.
# custom:
#   severity: error
#   kinds: [RoleBinding, ClusterRoleBinding]
#   needs: [Role, ClusterRole, ServiceAccount]
#   remedy: Correct the name, add the object, or declare it under `external` in the config.
package policy.dangling_rolebinding

import data.lib.references

findings contains finding if some finding in references.findings_of({"binds", "grants"})
