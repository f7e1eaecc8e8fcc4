# METADATA
# title: Pod's gates or preemption policy are invalid
# description: >-
#   Readiness and scheduling gates have qualified names, a pod with scheduling gates has no node yet, and
#   `preemptionPolicy` has a known value.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [readinessGates, schedulingGates, preemptionPolicy]
#   remedy: Name each gate once, like example.com/ready, or correct the policy.
package policy.pod_scheduling

import data.lib.podspec
import data.lib.workloads

findings contains finding if some finding in podspec.check(podspec.pod, _shape)

findings contains podspec.pod_only(podspec.fault(podspec.pod, ["nodeName"], "cannot be set with schedulingGates")) if {
	workloads.pod.spec.schedulingGates[0]
	workloads.pod.spec.nodeName != ""
}

_shape := {"fields": {
	"preemptionPolicy": {"enum": ["PreemptLowerPriority", "Never"], "pointer": true},
	"readinessGates": {"items": {
		"required": ["conditionType"],
		"fields": {"conditionType": {"format": "qualified_name"}},
	}},
	"schedulingGates": {
		"unique": "name",
		"items": {"required": ["name"], "fields": {"name": {"format": "qualified_name"}}},
	},
}}
