# METADATA
# title: Pod refers to something by a malformed name
# description: >-
#   The names of a pod's service account, node, priority class and runtime class must be DNS subdomains. A pull
#   secret that is listed twice is a warning, as only server-side apply refuses it.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [serviceAccountName, serviceAccount, nodeName, priorityClassName, runtimeClassName, imagePullSecrets]
#   remedy: Use the lower-case name of the object, or remove the field.
package policy.pod_reference_names

import data.lib.fields
import data.lib.names
import data.lib.podspec
import data.lib.workloads

findings contains podspec.bad_value(podspec.pod, [field], problem) if {
	some field, name in object.filter(workloads.pod.spec, _fields)
	not _is_ignored(field, name)
	problem := names.problem("dns_subdomain", name)
}

findings contains fields.warning(podspec.bad_value(podspec.pod, ["imagePullSecrets", position, "name"], words)) if {
	secrets := workloads.pod.spec.imagePullSecrets
	words := "is listed twice, which server-side apply refuses"
	some position in fields.repeats([object.get(secret, "name", "") | some secret in secrets])
}

_fields := {"serviceAccountName", "serviceAccount", "nodeName", "priorityClassName", "runtimeClassName"}

_is_ignored(field, "") if field != "runtimeClassName"

_is_ignored("serviceAccount", _) if workloads.pod.spec.serviceAccountName != ""
