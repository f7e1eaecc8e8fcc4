# METADATA
# title: kube-linter's name for the schema category
# description: >-
#   The schema stage does this check's job, offline and always. Its findings bear the other ids of this category, and
#   disabling or ignoring this rule does so to all of them.
# custom:
#   severity: error
#   native: true
#   stands_for: schema
#   remedy: See the finding's own rule.
#   kube_linter: kubeconform
#   param_info:
#     kubernetesVersion: {type: string, doc: "In a kube-linter config, the default for `--kubernetes-version`."}
#     skipKinds: {type: list, doc: "In a kube-linter config, kinds whose schema findings are suppressed."}
#     rejectKinds: {type: list, doc: "In a kube-linter config, kinds that are reported wherever they occur."}
#     schemaLocations: {type: list, doc: "No effect: use `--crds`."}
#     cache: {type: string, doc: "No effect: nothing is downloaded."}
#     strict: {type: boolean, doc: "No effect: unknown fields are always reported."}
#     ignoreMissingSchemas: {type: boolean, doc: "No effect: enable `missing-crd` to make a missing schema an error."}
package policy.schema_validation
