# METADATA
# title: Annotation key is malformed, or annotations are too large
# description: >-
#   An annotation's key follows the rule for label keys, and an object's annotations may take 256 KiB in all.
# custom:
#   severity: error
#   kinds: [Any]
#   when: [annotations]
#   remedy: Correct the key. Move large values into a ConfigMap.
package policy.annotation_syntax

import data.lib.fields
import data.lib.names
import data.lib.workloads

findings contains finding if {
	some finding in _check(input.object.metadata.annotations, ["metadata", "annotations"])
}

findings contains object.union(finding, template.verdict) if {
	some template in workloads.templates
	some finding in _check(template.metadata.annotations, array.concat(template.path, ["annotations"]))
}

findings contains fields.bad_value(path, generation, "must be a whole number, or be left to the server") if {
	[input.object.apiVersion, input.object.kind] == ["apps/v1", "DaemonSet"]
	generation := input.object.metadata.annotations["deprecated.daemonset.template.generation"]
	not regex.match(`^[-+]?0*\d{1,19}$`, generation)
	path := ["metadata", "annotations", "deprecated.daemonset.template.generation"]
}

_check(annotations, path) := keys | size if {
	keys := {{"msg": msg, "path": array.concat(path, [key])} |
		some key, _ in annotations
		problem := names.problem("qualified_name", lower(key))
		msg := sprintf("annotation key %s %s", [fields.shown(key), problem])
	}
	size := {fields.fault(path, sprintf("take %d bytes, but may take at most 262144", [fields.bytes(text)])) |
		text := concat("", [part | some key, value in annotations; some part in [key, value]])

		# A character takes at most four bytes.
		count(text) > 65536
		fields.bytes(text) > 262144
	}
}
