# METADATA
# title: Volume source is invalid
# description: >-
#   A volume has at most one source, and each kind of source has fields that it needs and formats that they must
#   have.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [volumes]
#   remedy: Keep one source in the volume, and correct the field.
package policy.volume_sources

import data.lib.fields
import data.lib.podspec
import data.lib.quantities
import data.lib.versions
import data.lib.workloads

findings contains finding if {
	some position, spec in workloads.pod.spec.volumes
	not object.get(spec, "name", "") in podspec.unchecked_volumes

	volume := podspec.part(podspec.pod, ["volumes", position])
	places := {kind: podspec.part(volume, [kind]) | some kind, _ in spec; kind != "name"}
	tabled := {podspec.check_source(kind, place, podspec.volume_sources[kind]) | some kind, place in places}
	further := {_further(kind, place, volume) | some kind, place in places}
	some finding in (union(tabled | further) | _several(volume))
}

_several(volume) := {podspec.fault(volume, [], words) |
	given := [kind | some kind, _ in volume.spec; _is_source(kind)]
	count(given) > 1
	words := sprintf("sets %s, but may have only one source", [fields.listed(given, "and")])
}

_is_source(kind) if kind in {"downwardAPI", "emptyDir", "ephemeral", "image", "projected"}

_is_source(kind) if podspec.volume_sources[kind]

# The checks that are not shapes, look beyond the source, or depend on the version.
_further("emptyDir", source, _) := {podspec.bad_value(source, ["sizeLimit"], "must not be negative")} if {
	quantities.value(source.spec.sizeLimit) < 0
}

_further("image", source, _) := podspec.check(source, {"fields": {"pullPolicy": podspec.pull_policy}}) | missing if {
	missing := {_no_reference(source) | not fields.is_set(source.spec, "reference")}
}

_further("iscsi", source, volume) := {podspec.fault(volume, ["name"], words)} if {
	source.spec.initiatorName
	count(volume.spec.name) + count(source.spec.targetPortal) > 63
	words := "and iscsi.targetPortal may together have 63 characters at most"
}

_no_reference(image) := finding if {
	versions.has("image reference check in templates")
	finding := podspec.fault(image, ["reference"], "is required")
} else := podspec.pod_only(podspec.fault(image, ["reference"], "is required"))
