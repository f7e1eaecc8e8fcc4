# METADATA
# title: Projected volume is invalid
# description: >-
#   Each source of a projected volume is of one kind and is complete, and no two of its files have the same
#   path.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [projected]
#   remedy: Write each source as its own list item, and give every file its own relative path.
package policy.projected_volumes

import data.lib.fields
import data.lib.podspec
import data.lib.selectors
import data.lib.versions

findings contains finding if {
	some projection in _projections
	some finding in podspec.check(projection, _projection)
}

findings contains finding if {
	some projection in _projections
	some kind, _ in projection.spec
	some finding in podspec.files(podspec.part(projection, [kind]), kind)
}

findings contains podspec.bad_value(file, [], "is already the path of another file in this volume") if {
	some volume in podspec.volumes
	files := [file | some position, _ in volume.spec.projected.sources; some file in _files(volume, position)]
	some position in fields.repeats([file.spec | some file in files])
	file := files[position]
	file.spec != ""
}

findings contains podspec.bad_value(projection, ["podCertificate", "maxExpirationSeconds"], words) if {
	words := "must be 86400 or less for a kubernetes.io signer"
	some projection in _projections
	certificate := projection.spec.podCertificate
	regex.match(`^([^/]*\.)?kubernetes\.io/`, certificate.signerName)
	certificate.maxExpirationSeconds > 86400
}

_projections contains _source(volume, position) if {
	some volume in podspec.volumes
	some position, _ in volume.spec.projected.sources
}

_source(volume, position) := versions.kept(podspec.part(volume, ["projected", "sources", position]))

# The places of a source's paths. The server leaves a token's path out of the comparison.
_files(volume, position) := listed | single if {
	source := _source(volume, position)
	listed := {podspec.part(source, [kind, "items", index, "path"]) | source.spec[kind].items[index]}
	single := {podspec.part(source, keys) | some keys in _single_files}
}

_single_files := [
	["clusterTrustBundle", "path"],
	["podCertificate", "certificateChainPath"],
	["podCertificate", "credentialBundlePath"],
	["podCertificate", "keyPath"],
]

_projection := {
	"at_most_one": ["configMap", "secret", "downwardAPI", "serviceAccountToken", "clusterTrustBundle", "podCertificate"],
	"fields": {
		"configMap": {"required": ["name"]},
		"secret": {"required": ["name"]},
		"serviceAccountToken": {
			"required": ["path"],
			"fields": {"expirationSeconds": {"min": 600, "max": 4294967296, "pointer": true}, "path": podspec.file_path},
		},
		"clusterTrustBundle": {
			"required": ["path"],
			"exactly_one": ["name", "signerName"],
			"at_most_one": ["name", "labelSelector"],
			"fields": {
				"labelSelector": selectors.shape,
				"name": {"pointer": true, "match": [
					`^(.*:)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`,
					`must be a lower-case name such as "roots" or "example.com:signer:roots"`,
				]},
				"path": podspec.file_path,
				"signerName": {"format": "signer_name", "pointer": true},
			},
		},
		"podCertificate": {
			"required": ["signerName", "keyType"],
			"at_least_one": ["credentialBundlePath", "keyPath", "certificateChainPath"],
			"fields": {
				"certificateChainPath": podspec.file_path,
				"credentialBundlePath": podspec.file_path,
				"keyPath": podspec.file_path,
				"keyType": {"enum": ["RSA3072", "RSA4096", "ECDSAP256", "ECDSAP384", "ECDSAP521", "ED25519"]},
				"maxExpirationSeconds": {"min": 3600, "max": 7862400, "pointer": true},
				"signerName": {"format": "signer_name"},
			},
		},
	},
}
