# METADATA
# title: Secret is written out in an environment variable
# description: A literal value is readable by everyone who can see the repository or the workload.
# custom:
#   severity: warning
#   sensitive: true
#   remedy: Put the value in a Secret, and mount it or use `valueFrom.secretKeyRef`.
#   kinds: [Workload]
#   when: [env]
#   kube_linter: env-var
#   params: {name: "(?i)secret", value: .+, skipPointers: true}
#   param_info:
#     name:
#       doc: The variable's name.
#       format: matcher
#       required: true
#     value:
#       doc: Its literal value.
#       format: matcher
#     skipPointers:
#       doc: Pass a variable that only says where a secret is (a path, a name or `$(OTHER)`), or is a switch.
package policy.env_var_secret

import data.lib.matchers
import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some container in workloads.containers
	some position, variable in container.spec.env
	matchers.matches(input.params.name, variable.name)

	value := object.get(variable, "value", "")
	matchers.matches(input.params.value, value)
	not _skipped(variable.name, value)

	# The path stops short of the value, which may be a secret.
	msg := sprintf("container %q sets %s in the manifest", [container.name, variable.name])
	path := array.concat(container.path, ["env", position, "name"])
}

_skipped(name, _) if {
	input.params.skipPointers
	regex.match(`(?i)(^|[_.-]|secrets?)(file|filename|path|dir|directory|name|namespace|arn|ref)$`, name)
}

_skipped(_, value) if {
	input.params.skipPointers
	matchers.any_regex(_pointers, value)
}

_pointers := [
	# Base64 can start with a slash too, but seldom with a lower-case folder.
	`^(\.\.?|~|file://)?/[a-z.][a-z0-9_.-]*(/[\w.@-]*)*$`,
	`^\$\([\w.-]+\)$`,
	`^(vault:|arn:aws|projects/[^/]+/secrets/)`,
	`^(?i)(true|false)$`,
]
