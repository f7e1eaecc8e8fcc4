# METADATA
# title: Deployer has no namespace for the object
# description: >-
#   Unlike kubectl, Flux has no default namespace, and Argo CD has only that of the Application's destination. Both refuse
#   an object that is left without one.
# custom:
#   severity: error
#   kinds: [Any]
#   needs_deployer: true
#   remedy: Set `metadata.namespace`, or `namespace` in the kustomization.
package policy.missing_namespace

import data.lib.facts

findings contains {"msg": msg, "path": ["metadata", "namespace"]} if {
	facts.needs_namespace
	object.get(input.object, ["metadata", "namespace"], "") == ""
	field := {"argocd": "`destination.namespace`", "flux": "`targetNamespace`"}[facts.applier]
	msg := sprintf("the object has no namespace, and without a %s %s refuses it", [field, facts.applier_name])
}
