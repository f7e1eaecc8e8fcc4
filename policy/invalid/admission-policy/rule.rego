# METADATA
# title: Admission policy or its binding is invalid
# description: >-
#   A ValidatingAdmissionPolicy needs resources to match and something to validate or audit. Its binding needs the
#   policy's name and actions that go together.
# custom:
#   severity: error
#   kinds: [ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding]
#   remedy: Correct the field. `runner explain ValidatingAdmissionPolicy.spec` describes the choices.
package policy.admission_policy

import data.lib.admission
import data.lib.fields
import data.lib.names
import data.lib.selectors

# The alpha version had other fields and defaults.
_spec := object.get(input.object, "spec", {}) if not endswith(input.object.apiVersion, "/v1alpha1")

findings contains finding if some finding in fields.check(_spec, ["spec"], _shapes[input.object.kind])

findings contains finding if {
	some matcher in ["matchConstraints", "matchResources"]
	some list in ["resourceRules", "excludeResourceRules"]
	some finding in admission.rules(_spec[matcher][list], ["spec", matcher, list])
}

findings contains fields.bad_value(["spec", "auditAnnotations", position, "key"], annotation.key, _key_words) if {
	some position, annotation in _spec.auditAnnotations
	annotation.key != ""
	not names.valid("prefixed_name", concat("/", ["policy", annotation.key]))
}

findings contains fields.fault(["spec", "auditAnnotations", position, "valueExpression"], "must be 5 KiB at most") if {
	some position, annotation in _spec.auditAnnotations
	count(trim_space(annotation.valueExpression)) > 5120
}

findings contains fields.fault(["spec", "validationActions"], "may have Deny or Warn, but not both") if {
	"Deny" in _spec.validationActions
	"Warn" in _spec.validationActions
}

_key_words := `must be at most 63 letters, digits, "-", "_" and ".", starting and ending with a letter or digit`

_shapes := {"ValidatingAdmissionPolicy": _policy, "ValidatingAdmissionPolicyBinding": _binding}

_policy := {
	"required": ["matchConstraints"],
	"at_least_one": ["validations", "auditAnnotations"],
	"fields": {
		"auditAnnotations": {
			"max_items": 20,
			"unique": "key",
			"items": {"required": ["key", "valueExpression"], "fields": {"valueExpression": admission.not_blank}},
		},
		"failurePolicy": admission.failure_policy,
		"matchConditions": admission.match_conditions,
		"matchConstraints": {"required": ["resourceRules"], "fields": _matcher},
		"paramKind": _param_kind,
		"validations": {"items": _validation},
		"variables": {"items": {
			"required": ["name", "expression"],
			"fields": {"name": {"format": "c_identifier", "avoid": _cel_keywords}, "expression": admission.not_blank},
		}},
	},
}

_cel_keywords := [
	concat("", [
		`^(as|break|const|continue|else|false|for|function|if|import|in|let|loop|`,
		`namespace|null|package|return|true|var|void|while)$`,
	]),
	"is a reserved word in CEL",
]

_param_kind := {
	"required": ["apiVersion", "kind"],
	"fields": {
		"apiVersion": {"match": [
			`^(([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)?/)?[a-z]([-a-z0-9]{0,61}[a-z0-9])?$`,
			`must be a version after an optional group, such as "v1" or "example.com/v1"`,
		]},
		"kind": {"max_length": 63, "match": [
			`^[a-zA-Z]([-a-zA-Z0-9]*[a-zA-Z0-9])?$`,
			`must be letters, digits and inner "-", starting with a letter`,
		]},
	},
}

_validation := {
	"required": ["expression"],
	"fields": {
		"expression": admission.not_blank,
		"message": {"match": [`^\s*\S[^\r\n]*\s*$`, "must be one line of text"]},
		"messageExpression": admission.not_blank,
		"reason": {"enum": ["Forbidden", "Invalid", "RequestEntityTooLarge"], "pointer": true},
	},
}

_binding := {
	"required": ["policyName", "validationActions"],
	"fields": {
		"matchResources": {"fields": _matcher},
		"paramRef": {
			"required": ["parameterNotFoundAction"],
			"exactly_one": ["name", "selector"],
			"fields": {
				"name": {"format": "path_segment"},
				"parameterNotFoundAction": {"enum": ["Allow", "Deny"]},
				"selector": selectors.shape,
			},
		},
		"policyName": {"format": "dns_subdomain"},
		"validationActions": {"unique": true, "items": {"enum": ["Deny", "Warn", "Audit"]}},
	},
}

_matcher := {
	"matchPolicy": admission.match_policy,
	"namespaceSelector": selectors.shape,
	"objectSelector": selectors.shape,
}
