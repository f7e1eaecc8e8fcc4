# METADATA
# title: Webhook or APIService calls no Service
# description: When the API server cannot reach a webhook or an aggregated API, the requests that depend on it fail.
# custom:
#   severity: error
#   kinds: [ValidatingWebhookConfiguration, MutatingWebhookConfiguration, APIService, CustomResourceDefinition]
#   needs: [Service]
#   when: [service]
#   remedy: Name the Service's namespace, name and port, which is 443 when left out.
package policy.dangling_webhook

import data.lib.references

findings contains finding if {
	not _never_converts
	some finding in references.findings_of({"calls"})
}

# With one version there is nothing to convert, so the server never calls the webhook.
_never_converts if {
	input.object.kind == "CustomResourceDefinition"
	count(input.object.spec.versions) == 1
}
