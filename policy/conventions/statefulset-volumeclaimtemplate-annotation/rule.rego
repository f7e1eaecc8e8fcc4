# METADATA
# title: Volume claim template lacks a required annotation
# description: >-
#   Backup and resizing tools read annotations on claims, and a StatefulSet's claim templates cannot be changed
#   later.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Add the annotation to each of the `volumeClaimTemplates`.
#   kinds: [StatefulSet]
#   when: [volumeClaimTemplates]
#   kube_linter: statefulset-volumeclaimtemplate-annotation
#   param_info:
#     annotation:
#       doc: The annotation's key.
#       type: string
#       required: true
#   example_params: {annotation: backup}
package policy.statefulset_volumeclaimtemplate_annotation

findings contains {"msg": msg, "path": ["spec", "volumeClaimTemplates", position, "metadata", "annotations"]} if {
	msg := sprintf("the claim template has no annotation %q", [input.params.annotation])

	some position, claim in input.object.spec.volumeClaimTemplates
	object.get(claim, ["metadata", "annotations", input.params.annotation], "") == ""
}
