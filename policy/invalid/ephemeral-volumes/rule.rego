# METADATA
# title: Ephemeral volume's claim template is invalid
# description: >-
#   An ephemeral volume needs the template of a valid claim. The claim is named after the Pod and the volume, so
#   the template may have only labels and annotations.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [ephemeral]
#   remedy: Give `volumeClaimTemplate.spec` its access modes and size, and leave the name out.
package policy.ephemeral_volumes

import data.lib.claims
import data.lib.names
import data.lib.podspec

findings contains podspec.fault(volume, ["ephemeral", "volumeClaimTemplate"], "is required") if {
	some volume in podspec.volumes
	volume.spec.ephemeral
	not volume.spec.ephemeral.volumeClaimTemplate
}

findings contains podspec.graded(finding) if {
	some template in _templates
	some finding in claims.check(object.get(template.spec, "spec", {}), array.concat(template.path, ["spec"]))
}

findings contains finding if {
	some template in _templates
	some finding in podspec.check(podspec.part(template, ["metadata"]), {"fields": {"labels": {"labels": true}}})
}

findings contains podspec.fault(template, ["metadata", "annotations", key], words) if {
	some template in _templates
	some key, _ in template.spec.metadata.annotations
	words := sprintf("has a key that %s", [names.problem("qualified_name", lower(key))])
}

findings contains podspec.fault(template, ["metadata", key], "cannot be set: only labels and annotations can") if {
	some template in _templates
	some key, value in object.remove(template.spec.metadata, ["labels", "annotations"])
	not value in {"", 0}
}

findings contains podspec.bad_value(volume, ["persistentVolumeClaim", "claimName"], words) if {
	words := "is the claim of one of this Pod's ephemeral volumes"
	some volume in podspec.volumes
	volume.spec.persistentVolumeClaim.claimName in _claim_names
}

findings contains podspec.bad_value(volume, ["name"], "makes the claim's name longer than 253 characters") if {
	some volume, name in _claim_names
	count(name) > 253
}

_templates contains podspec.part(volume, ["ephemeral", "volumeClaimTemplate"]) if some volume in podspec.volumes

_claim_names[volume] := concat("-", [input.object.metadata.name, volume.spec.name]) if {
	podspec.is_bare
	some volume in podspec.volumes
	volume.spec.ephemeral
}
