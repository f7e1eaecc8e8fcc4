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

findings contains _finding(["volumes", position, "name"], name, words) if {
	some [position, name, words] in _problems([object.get(volume, "name", "") | some volume in workloads.pod.spec.volumes])
	not name in podspec.unchecked_volumes
}

_problems(given) := union({
	{[position, name, "is required"] | some position, name in given; name == ""},
	{[position, name, names.problem("dns_label", name)] | some position, name in given; name != ""},
	{[position, name, "is already the name of another volume"] |
		some position in fields.repeats(given)
		name := given[position]
		name != ""
	},
})

_finding(keys, name, words) := podspec.fault(podspec.pod, keys, words) if {
	name == ""
} else := podspec.bad_value(podspec.pod, keys, words)
