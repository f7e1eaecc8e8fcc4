# METADATA
# title: Admission expression does not compile
# description: >-
#   The API server compiles the CEL in an admission policy and in a webhook's match conditions. It must name only
#   what is declared, have the right type, and use only the functions of the previous Kubernetes version.
# custom:
#   severity: error
#   kinds: [MutatingWebhookConfiguration, ValidatingAdmissionPolicy, ValidatingWebhookConfiguration]
#   native: true
#   remedy: Correct the expression. `params` needs a `paramKind`, and match conditions cannot use `variables`.
package policy.admission_expressions
