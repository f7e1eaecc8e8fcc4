# METADATA
# description: The names of the resources that a namespace can be limited in.
package lib.quotas

import data.lib.names

# The objects that a quota can count by a short name.
counts := {
	"configmaps", "persistentvolumeclaims", "pods", "replicationcontrollers", "resourcequotas",
	"secrets", "services", "services.loadbalancers", "services.nodeports",
}

is_standard(name) if name in counts

is_standard(name) if regex.match(_amounts, name)

_amounts := `^((requests\.|limits\.)?(cpu|memory|ephemeral-storage)|requests\.storage|(requests\.)?hugepages-.*)$`

# Why a name is no such resource, as words to follow the field. Undefined when it is one.
name_problem(name) := sprintf("is no resource: the name %s", [names.problem("qualified_name", name)]) if {
	not names.valid("qualified_name", name)
} else := concat(" ", [
	`is no resource: use a name such as "requests.cpu", "requests.storage" or "pods",`,
	`or one with a prefix, such as "count/jobs.batch"`,
]) if {
	not contains(name, "/")
	not is_standard(name)
}
