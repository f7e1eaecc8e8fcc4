# METADATA
# title: Pod breaks the standard that its Namespace enforces
# description: >-
#   The Namespace's `pod-security.kubernetes.io/enforce` label has the cluster refuse such pods. A workload is
#   accepted, but none of its pods start. If the cluster's admission configuration has exemptions, name them in the
#   parameters.
# custom:
#   severity: error
#   remedy: Change the setting that the finding names, or lower the Namespace's level.
#   kinds: [Workload]
#   needs: [Namespace]
#   params: {exemptNamespaces: [], exemptRuntimeClasses: []}
#   param_info:
#     exemptNamespaces:
#       doc: The namespaces that the cluster exempts.
#     exemptRuntimeClasses:
#       doc: The RuntimeClasses whose pods the cluster exempts.
package policy.pod_security_enforce

import data.lib.inventory
import data.lib.pod_security
import data.lib.workloads

findings contains object.union(_graded(finding), {"related": [object.union(ref, {"path": ["metadata", "labels", _label]})]}) if {
	ref := {"apiVersion": "v1", "kind": "Namespace", "namespace": "", "name": input.namespace}
	labels := inventory.resolve(ref).metadata.labels
	level := labels[_label]
	not _exempt

	version := object.get(labels, "pod-security.kubernetes.io/enforce-version", "latest")
	standard := sprintf("the %s standard that Namespace %q enforces", [level, input.namespace])
	some finding in pod_security.findings(level, version, standard)
}

_label := "pod-security.kubernetes.io/enforce"

_exempt if input.namespace in input.params.exemptNamespaces

_exempt if workloads.pod.spec.runtimeClassName in input.params.exemptRuntimeClasses

_graded(finding) := object.union(finding, {"msg": concat("; ", [finding.msg, _doubt]), "severity": "warning"}) if {
	_doubt
} else := finding

_doubt := "as it is written, it makes no pods" if {
	_idle
} else := "its controller may change the pod template" if {
	not workloads.built_in_kinds[input.object.kind]
}

_idle if input.object.kind == "PodTemplate"

_idle if input.object.spec.replicas == 0

_idle if input.object.spec.suspend == true

_idle if {
	input.object.kind == "Deployment"
	input.object.spec.paused == true
}

_idle if workloads.job.spec.suspend == true

_idle if workloads.job.spec.parallelism == 0

_idle if workloads.job.spec.completions == 0
