# METADATA
# title: File mode is out of range
# description: >-
#   A file mode is a number from 0 to 0777 in octal, which is 511. Written without its leading zero, 644 is
#   decimal and too large.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [defaultMode, mode]
#   remedy: Write the mode in octal with a leading zero, such as 0644, or in decimal, such as 420.
package policy.volume_file_modes

import data.lib.podspec

findings contains _out_of_range(volume, [kind, "defaultMode"]) if {
	some volume in podspec.volumes
	some kind in ["configMap", "downwardAPI", "projected", "secret"]
	volume.spec[kind].defaultMode
}

findings contains _out_of_range(volume, [kind, "items", position, "mode"]) if {
	some volume in podspec.volumes
	some kind, source in volume.spec
	some position, item in source.items
	item.mode
}

findings contains _out_of_range(volume, ["projected", "sources", index, kind, "items", position, "mode"]) if {
	some volume in podspec.volumes
	some index, projection in volume.spec.projected.sources
	some kind, source in projection
	some position, item in source.items
	item.mode
}

_out_of_range(volume, keys) := podspec.bad_value(volume, keys, concat("", [words, _hint(mode)])) if {
	mode := object.get(volume.spec, keys, 0)
	[mode >= 0, mode <= 511] != [true, true]
	is_number(mode)
	words := "must be between 0 and 511, which is 0777 in octal"
}

_hint(mode) := sprintf(": write 0%d", [mode]) if {
	regex.match(`^[0-7]{3}$`, format_int(mode, 10))
} else := ""
