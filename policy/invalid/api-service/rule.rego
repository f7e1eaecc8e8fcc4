# METADATA
# title: APIService is invalid
# description: >-
#   An APIService is named after its version and group, and has two positive priorities. It either trusts a CA bundle
#   or skips verification, and does neither without a Service.
# custom:
#   severity: error
#   kinds: [APIService]
#   remedy: Correct the field. `runner explain APIService.spec` describes the choices.
package policy.api_service

import data.lib.fields

_spec := object.get(input.object, "spec", {})

findings contains finding if some finding in fields.check(_spec, ["spec"], _shape)

findings contains fields.fault(["spec", "group"], `is required, unless version is "v1"`) if {
	not fields.is_set(_spec, "group")
	not _spec.version == "v1"
}

findings contains fields.bad_value(["metadata", key], name, words) if {
	wanted := concat(".", [_spec.version, object.get(_spec, "group", "")])
	words := sprintf("must be %q, the version and the group", [wanted])
	some key in ["name", "generateName"]
	name := input.object.metadata[key]
	not name in {"", wanted}
}

findings contains fields.fault(["metadata", "name"], "is required: a generated one cannot be the version and group") if {
	input.object.metadata.generateName == concat(".", [_spec.version, _spec.group])
	not fields.is_set(input.object.metadata, "name")
}

findings contains fields.fault(["spec", key], "must not be set without a service") if {
	not _spec.service
	some key in ["caBundle", "insecureSkipTLSVerify"]
	fields.is_set(_spec, key)
}

_shape := {
	"required": ["version", "groupPriorityMinimum", "versionPriority"],
	"at_most_one": ["caBundle", "insecureSkipTLSVerify"],
	"fields": {
		"group": {"format": "dns_subdomain"},
		"groupPriorityMinimum": {"min": 1, "max": 20000},
		"service": {"required": ["name", "namespace"], "fields": {"port": {"min": 1, "max": 65535, "pointer": true}}},
		"version": {"format": "rfc1035_label"},
		"versionPriority": {"min": 1, "max": 1000},
	},
}
