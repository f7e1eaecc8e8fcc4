# METADATA
# title: Pod breaks the standard that its Namespace enforces
# description: >-
#   The Namespace's `pod-security.kubernetes.io/enforce` label has the cluster refuse such pods. A workload is
#   accepted, but none of its pods start. This is a warning because a cluster can exempt users, namespaces and
#   runtime classes.
# custom:
#   severity: warning
#   remedy: Change the setting that the finding names, or lower the Namespace's level.
#   kinds: [Workload]
#   needs: [Namespace]
package policy.pod_security_enforce

import data.lib.inventory
import data.lib.pod_security

findings contains object.union(finding, {"related": [object.union(ref, {"path": ["metadata", "labels", _label]})]}) if {
	ref := {"apiVersion": "v1", "kind": "Namespace", "namespace": "", "name": input.namespace}
	labels := inventory.resolve(ref).metadata.labels
	level := labels[_label]

	version := object.get(labels, "pod-security.kubernetes.io/enforce-version", "latest")
	standard := sprintf("the %s standard that Namespace %q enforces", [level, input.namespace])
	some finding in pod_security.findings(level, version, standard)
}

_label := "pod-security.kubernetes.io/enforce"
