# METADATA
# title: Image is no valid reference
# description: >-
#   The server accepts any text as an image, but the kubelet cannot pull one that is not
#   `[REGISTRY/]name[:tag][@digest]`, and reports InvalidImageName. Where no deployer is known, one that seems to
#   await a script's or a pipeline's value is a warning.
# custom:
#   severity: error
#   kinds: [Workload]
#   remedy: Write the image as `registry/name:tag`, with the name in lower case.
package policy.image_reference

import data.lib.facts
import data.lib.references
import data.lib.workloads

findings contains object.union({"msg": msg, "path": array.concat(container.path, ["image"])}, lowered) if {
	some container in workloads.containers

	# A blank image, or space around one, is another finding. ko replaces its own addresses as it builds.
	image := trim_space(container.spec.image)
	image != ""
	not startswith(image, "ko://")
	problem := _problem(image)

	lowered := references.lowered_by([image | _awaits_value(image)])
	msg := sprintf("image %q is no valid reference: %s", [image, problem])
}

_problem(image) := _flaw(image) if {
	not regex.match(_reference, image)
} else := "its digest has the wrong length or algorithm, or capital letters" if {
	contains(image, "@")
	not regex.match(`@(sha256:[0-9a-f]{64}|sha384:[0-9a-f]{96}|sha512:[0-9a-f]{128})$`, image)
}

_reference := concat("", [
	`^(([a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?(\.[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?)*|\[[0-9a-fA-F:]+\])(:\d+)?/)?`,
	`[a-z0-9]+(([._/]|__|-+)[a-z0-9]+)*`,
	`(:\w[\w.-]{0,127})?(@[\w+.-]+:[0-9a-fA-F]+)?$`,
])

_flaw(image) := [words | some [pattern, words] in _flaws; regex.match(pattern, image)][0]

_flaws := [
	[`^[a-z]+://`, "it must not have a scheme"],
	[`//|^[/:@]|/($|[:@])`, "a part of its name is empty"],
	[`:($|@)`, "its tag is empty"],
	[`\s`, "it has a space"],
	[`[^\w./:@\[\]-]`, "it has a character that no reference may have"],
	[`:[^/@]*:[^/@]*($|@)`, "it has two tags"],
	[`(^|/)[^/:@]*[A-Z][^/:@]*($|[:@][^/]*$)|/[^/]*[A-Z][^/]*/`, "its name must be in lower case"],
	[`^`, "it is not of the form [registry/]name[:tag][@digest]"],
]

# Capitals and brackets mark what a script replaces, and a chart's defaults often leave the name or tag to the pipeline.
_awaits_value(image) if {
	not facts.claimed
	regex.match(`[A-Z]{3}|[$%<]|(^|[^{])\{\w|^[/:]|[/:@]$|/:`, image)
}
