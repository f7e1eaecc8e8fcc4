# METADATA
# description: What the kinds of resource.k8s.io share.
package lib.devices

import data.lib.fields
import data.lib.versions

# The judged object's spec. Undefined for the first alpha versions, whose kinds had other fields.
spec := object.get(input.object, "spec", {}) if not regex.match(`/v1alpha[12]$`, input.object.apiVersion)

# Whether a request holds its settings itself and a device under `basic`, as they did until v1beta2.
is_early if input.object.apiVersion in {"resource.k8s.io/v1alpha3", "resource.k8s.io/v1beta1"}

selectors := {"max_items": 32, "items": {"required": ["cel"], "fields": {"cel": {"required": ["expression"]}}}}

configuration := {
	"required": ["opaque"],
	"fields": {"opaque": {"required": ["driver"], "fields": {"driver": {"format": "driver_name"}}}},
}

# The findings for the drivers' parameters in a list of configurations.
parameters(list, path) := {fields.fault(array.concat(path, [position, "opaque", "parameters"]), _parameters_problem(entry.opaque)) |
	some position, entry in list
}

_parameters_problem(opaque) := "is required" if {
	not "parameters" in object.keys(opaque)
} else := "must be a map" if {
	not is_object(opaque.parameters)
} else := "may have at most 10 KiB" if {
	fields.bytes(json.marshal(opaque.parameters)) > 10240
}

pool_name := {"max_length": 253, "match": [
	`^[a-z0-9]([-a-z0-9]*[a-z0-9])?([./][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`,
	`must be lower-case domain names with "/" between them`,
]}

taint := {
	"required": ["key", "effect"],
	"fields": {"key": {"format": "qualified_name"}, "value": {"format": "label_value"}, "effect": effect},
}

effect := {"enum": array.concat(["NoSchedule", "NoExecute"], ["None" | versions.has("device taints without effect")])}

# Why a text is not the name of an attribute or a capacity. The server lets a name with several slashes pass.
name_problem(name) := `must be at most 32 letters, digits and "_", after an optional domain such as "example.com/"` if {
	count(split(name, "/")) <= 2
	not _is_name(name)
}

_is_name(name) if {
	regex.match(`^((?i:[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)/)?[A-Za-z_]\w{0,31}$`, name)
	indexof(name, "/") <= 63
}
