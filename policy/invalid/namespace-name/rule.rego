# METADATA
# title: Namespace is not a valid name
# description: No namespace can have this name, so the object can never be created.
# custom:
#   severity: error
#   kinds: [Any]
#   remedy: Correct `metadata.namespace`.
package policy.namespace_name

import data.lib.fields
import data.lib.names

# The server ignores the namespace of a cluster-scoped object.
findings contains fields.bad_value(["metadata", "namespace"], namespace, problem) if {
	namespace := input.object.metadata.namespace
	namespace != ""
	input.namespace != ""
	problem := names.problem("dns_label", namespace)
}
