# METADATA
# title: Admission webhook is invalid
# description: >-
#   A webhook needs a name of three or more parts, its side effects, a review version that the server speaks, and
#   either an HTTPS URL or a Service. A wildcard in its rules stands alone.
# custom:
#   severity: error
#   kinds: [MutatingWebhookConfiguration, ValidatingWebhookConfiguration]
#   remedy: Correct the field. `runner explain ValidatingWebhookConfiguration.webhooks` describes the choices.
package policy.admission_webhooks

import data.lib.admission
import data.lib.fields
import data.lib.selectors

# The beta version, long removed, filled in what v1 requires.
_webhooks := input.object.webhooks if endswith(input.object.apiVersion, "/v1")

findings contains finding if some finding in fields.check(_webhooks, ["webhooks"], _shape)

findings contains finding if {
	some position, webhook in _webhooks
	some finding in admission.rules(webhook.rules, ["webhooks", position, "rules"])
}

findings contains fields.fault(["webhooks", position, "admissionReviewVersions"], `must include "v1" or "v1beta1"`) if {
	some position, webhook in _webhooks
	count(webhook.admissionReviewVersions) > 0
	not "v1" in webhook.admissionReviewVersions
	not "v1beta1" in webhook.admissionReviewVersions
}

# The URL is not shown, as it may hold a password.
findings contains fields.fault(["webhooks", position, "clientConfig", "url"], _url_problem(webhook.clientConfig.url)) if {
	some position, webhook in _webhooks
}

_shape := {"unique": "name", "items": {
	"required": ["name", "admissionReviewVersions", "clientConfig", "sideEffects"],
	"fields": {
		"admissionReviewVersions": {"unique": true, "items": {"format": "rfc1035_label"}},
		"clientConfig": {"exactly_one": ["service", "url"], "fields": {"service": _service, "url": {"pointer": true}}},
		"failurePolicy": admission.failure_policy,
		"matchConditions": admission.match_conditions,
		"matchPolicy": admission.match_policy,
		"name": {
			"format": "dns_subdomain",
			"match": [`\.(?s:.*)\.`, `must have three or more parts, such as "pods.example.com"`],
		},
		"namespaceSelector": selectors.shape,
		"objectSelector": selectors.shape,
		"reinvocationPolicy": {"enum": ["IfNeeded", "Never"], "pointer": true},
		"sideEffects": {"enum": ["None", "NoneOnDryRun"]},
		"timeoutSeconds": {"min": 1, "max": 30, "pointer": true},
	},
}}

_service := {
	"required": ["name", "namespace"],
	"fields": {
		"path": {"match": [
			`^(/[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)*/?$`,
			`must start with "/", and its segments must be lower-case letters, digits and inner "-" or "."`,
		]},
		"port": {"min": 1, "max": 65535, "pointer": true},
	},
}

_url_problem(url) := `must start with "https://"` if {
	not startswith(lower(url), "https://")
} else := problems[0] if {
	problems := [words | some [pattern, words] in _url_faults; regex.match(pattern, substring(url, 8, -1))]
}

# Patterns for what follows the scheme.
_url_faults := [
	[`^([/?#]|$)`, "must name a host"],
	[`^[^/?#]*@`, "must not hold a user name or password"],
	[`^[^#]*\?[^#]`, "must not have a query"],
	[`#(?s:.)`, "must not have a fragment"],
	[`^[^/?#]*[ \\^\x60{|}]|^[^/?#\[]*%[013-7]|^[^/?#\[]*%2[^5]|^\[[^\]]*(\][^:/?#]|$)|^\[[^:]*\]`, "has a malformed host"],
	[`^[^/?#]*:[^:/?#\]]*[^\d:/?#\]]\d*([/?#]|$)`, "has a port that is no number"],
	[`[\x00-\x1f\x7f]|%(.?$|[^\da-fA-F]|.[^\da-fA-F])`, `has a control character, or a "%" without two hex digits`],
]
