# METADATA
# title: Document lacks apiVersion or kind
# description: Without both, kubectl cannot tell what the document is, and refuses it.
# custom:
#   severity: error
#   native: true
#   remedy: Add `apiVersion` and `kind`, or remove the `---` that cut an object in two.
package policy.missing_type
