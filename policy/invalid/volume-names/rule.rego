# METADATA
# title: Volume name is missing, malformed or repeated
# description: Each volume needs a name of its own that is a DNS label.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [volumes]
#   remedy: Give the volume a lower-case name that no other volume has, and use it in the mounts too.
package policy.volume_names

import data.lib.fields
import data.lib.names
import data.lib.podspec
import data.lib.workloads

findings contains podspec.bad_value(volume, ["name"], problem) if {
	some volume in podspec.volumes
	volume.spec.name != ""
	problem := names.problem("dns_label", volume.spec.name)
}

findings contains podspec.fault(volume, ["name"], "is required") if {
	"" in podspec.volume_names
	some volume in podspec.volumes
	object.get(volume.spec, "name", "") == ""
}

findings contains podspec.bad_value(podspec.pod, ["volumes", position, "name"], words) if {
	words := "is already the name of another volume"
	volumes := workloads.pod.spec.volumes
	count(volumes) > 1
	some position in fields.repeats([object.get(volume, "name", "") | some volume in volumes])
	not volumes[position].name in (podspec.unchecked_volumes | {""})
}
