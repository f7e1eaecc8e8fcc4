# METADATA
# title: Chart's values name a missing key, or misspell a name
# description: >-
#   The values of a chart that is not at hand hold a `secretKeyRef` or `configMapKeyRef` whose target lacks the key,
#   or name a Secret, ConfigMap, claim, class, ClusterIssuer or Gateway that is one slip from one of the set. The runner
#   reads values files too, and calls their values a ChartValues object, named for the release.
# custom:
#   severity: error
#   kinds: [helm.toolkit.fluxcd.io/HelmRelease, argoproj.io/Application, crosscheck/ChartValues]
#   needs: [ConfigMap, PersistentVolumeClaim, gateway.networking.k8s.io/Gateway]
#   when: [values, valuesObject]
#   remedy: Correct the name or key.
package policy.dangling_chart_value

import data.lib.facts
import data.lib.references
import data.lib.relations

# The objects of a chart that is at hand are judged themselves.
findings contains finding if {
	not facts.followed({"kind": input.object.kind, "namespace": input.namespace, "name": input.object.metadata.name})
	some finding in references.findings_for({link | some link in relations.value_links; references.is_broken(link)})
}
