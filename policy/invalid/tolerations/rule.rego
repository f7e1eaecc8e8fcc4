# METADATA
# title: Toleration is invalid
# description: >-
#   A toleration needs a key unless its operator is Exists, which takes no value. Only one with the effect
#   NoExecute may have `tolerationSeconds`.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [tolerations, scheduler.alpha.kubernetes.io/tolerations]
#   remedy: Use Equal with a key and a value, or Exists without a value.
package policy.tolerations

import data.lib.fields
import data.lib.podspec

findings contains finding if {
	some finding in podspec.check(podspec.part(podspec.pod, ["tolerations"]), podspec.tolerations)
}

findings contains podspec.fault(podspec.annotations, [_annotation], "must be a JSON list of valid tolerations") if {
	text := podspec.annotations.spec[_annotation]
	text != ""
	not _is_valid(text)
}

# The server still checks the annotation that came before the field.
_annotation := "scheduler.alpha.kubernetes.io/tolerations"

_is_valid("null")

_is_valid(text) if {
	list := json.unmarshal(text)
	is_array(list)
	folded := [{_field(key): value | some key, value in item; value != null} | some item in list]
	count(fields.check(folded, [_annotation], podspec.tolerations)) == 0
}

# Go's JSON decoder ignores the case of keys.
_field(key) := object.get({"tolerationseconds": "tolerationSeconds"}, lower(key), lower(key))
