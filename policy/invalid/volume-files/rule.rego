# METADATA
# title: Volume's file list is invalid
# description: >-
#   Each of the `items` of a configMap, secret or downwardAPI volume needs a source, and a path that stays
#   inside the volume.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [items]
#   remedy: Give the item its `key` or reference, and a relative `path`.
package policy.volume_files

import data.lib.podspec

findings contains finding if {
	some volume in podspec.volumes
	some kind, source in volume.spec
	source.items
	some finding in podspec.files(podspec.part(volume, [kind]), kind)
}
