# METADATA
# title: Volume device is invalid
# description: >-
#   A block device comes from a claim, and shares neither its volume nor its path with another device or with a
#   mount.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [volumeDevices]
#   remedy: Name a persistentVolumeClaim or ephemeral volume, and give the device a path of its own.
package policy.volume_devices

import data.lib.podspec
import data.lib.workloads

findings contains finding if {
	some container in workloads.containers
	devices := podspec.part(container, ["volumeDevices"])
	some shape in [_devices, {"unique": "devicePath"}]
	some finding in podspec.check(devices, shape)
}

findings contains podspec.bad_value(container, ["volumeDevices", position, "name"], _volume_problem(device.name)) if {
	some container in workloads.containers
	some position, device in container.spec.volumeDevices
}

findings contains podspec.bad_value(container, ["volumeDevices", position, field], "is used in volumeMounts too") if {
	some container in workloads.containers
	some field, mount_field in {"name": "name", "devicePath": "mountPath"}
	taken := {mount[mount_field] | some mount in container.spec.volumeMounts}
	some position, device in container.spec.volumeDevices
	device[field] in taken
}

_volume_problem(name) := podspec.no_such_volume if {
	podspec.lacks_volume(name)
} else := "must be a persistentVolumeClaim or ephemeral volume" if {
	some volume in podspec.volumes
	volume.spec.name == name
	not volume.spec.persistentVolumeClaim
	not volume.spec.ephemeral
}

_devices := {
	"unique": "name",
	"items": {"required": ["name", "devicePath"], "fields": {"devicePath": podspec.no_backsteps}},
}
