# METADATA
# title: Environment variable is set twice
# description: The last value silently wins, and server-side apply refuses the list.
# custom:
#   severity: warning
#   remedy: Keep one entry for each name.
#   kinds: [Workload]
#   when: [env]
#   kube_linter: duplicate-env-var
package policy.duplicate_env_var

import data.lib.facts
import data.lib.fields
import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	not _is_refused
	some container in workloads.containers
	names := [object.get(variable, "name", "") | some variable in container.spec.env]
	some position in fields.repeats(names)
	variable := container.spec.env[position]
	positions := [index | some index, name in names; name == variable.name]
	positions[1] == position

	msg := sprintf("container %q sets %s %d times, and the last wins", [container.name, variable.name, count(positions)])
	path := array.concat(container.path, ["env", position, "name"])
}

# server-side-apply reports it. A custom kind's schema seldom merges this list.
_is_refused if {
	facts.method == "server-side"
	not contains(input.object.apiVersion, ".")
}
