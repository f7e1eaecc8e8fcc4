# METADATA
# description: What the API server demands of a PersistentVolumeClaim's spec, wherever one is written.
package lib.claims

import data.lib.fields
import data.lib.selectors

# The findings for a claim's spec that stands at a path.
check(spec, path) := union({
	fields.check(spec, path, _shape),
	_size(spec, array.concat(path, ["resources", "requests", "storage"])),
	access_modes(spec, path),
	_source_kinds(spec, path),
	_two_sources(spec, path),
})

_shape := {
	"fields": {
		"dataSource": {"required": ["kind", "name"], "fields": {"apiGroup": {"format": "dns_subdomain"}}},
		"dataSourceRef": {
			"required": ["kind", "name"],
			"fields": {"apiGroup": {"format": "dns_subdomain"}, "namespace": {"format": "dns_label"}},
		},
		"selector": selectors.shape,
		"storageClassName": {"format": "dns_subdomain"},
		"volumeAttributesClassName": {"format": "dns_subdomain"},
		"volumeMode": {"enum": ["Filesystem", "Block"], "pointer": true},
	},
}

_size(spec, path) := {fields.fault(path, `is required: give a size, such as "1Gi"`)} if {
	not spec.resources.requests.storage
} else := fields.check(spec.resources.requests.storage, path, {"positive": true})

# The findings for the accessModes of a claim's spec, or of a volume's.
access_modes(spec, path) := fields.check(spec, path, _modes) | _exclusive_mode(spec, path)

_modes := {
	"required": ["accessModes"],
	"fields": {"accessModes": {"items": {"enum": ["ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod"]}}},
}

_exclusive_mode(spec, path) := {fields.fault(array.concat(path, ["accessModes"]), words) |
	"ReadWriteOncePod" in spec.accessModes
	some other in spec.accessModes
	other in {"ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany"}
	words := "may not combine ReadWriteOncePod with another mode"
}

_source_kinds(spec, path) := {fields.bad_value(array.concat(path, [key, "kind"]), source.kind, words) |
	some key in ["dataSource", "dataSourceRef"]
	source := spec[key]
	not fields.is_set(source, "apiGroup")
	not source.kind in {"", "PersistentVolumeClaim"}
	words := "needs an apiGroup: only a PersistentVolumeClaim may go without"
}

_two_sources(spec, path) := {fields.fault(array.concat(path, ["dataSource"]), words) |
	words := _conflict(spec.dataSource, spec.dataSourceRef)
}

_conflict(_, reference) := "must not be set when dataSourceRef names a namespace" if {
	fields.is_set(reference, "namespace")
}

_conflict(source, reference) := "must name the same object as dataSourceRef" if {
	not fields.is_set(reference, "namespace")
	object.filter(source, {"apiGroup", "kind", "name"}) != object.filter(reference, {"apiGroup", "kind", "name"})
}
