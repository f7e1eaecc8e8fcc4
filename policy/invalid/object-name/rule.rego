# METADATA
# title: Object name is missing or malformed
# description: Every object needs a name, and each kind has its own rule for what a name may hold.
# custom:
#   severity: error
#   kinds: [Any]
#   remedy: Rename the object, and whatever refers to it.
package policy.object_name

import data.lib.fields
import data.lib.names
import data.lib.versions
import data.lib.workloads

_metadata := object.get(input.object, "metadata", {})

findings contains fields.bad_value(["metadata", "name"], name, problem) if {
	name := input.object.metadata.name
	name != ""
	problem := names.problem(_format, name)
}

findings contains _nameless if {
	object.get(input.object, ["metadata", "name"], "") == ""
	not fields.is_set(_metadata, "generateName")
	not _configuration_file
}

findings contains fields.bad_value(["metadata", "generateName"], prefix, _prefix_problem(prefix)) if {
	prefix := input.object.metadata.generateName
	prefix != ""
}

# The server makes up a name for this one kind.
_nameless := fields.warning(fields.fault(["metadata", "name"], "is required by kubectl apply")) if {
	[input.object.apiVersion, input.object.kind] == ["v1", "LimitRange"]
} else := fields.fault(["metadata", "name"], "is required")

# Many tools' own files have an apiVersion and a kind too, and never go to a cluster.
_configuration_file if {
	contains(input.object.apiVersion, ".")
	object.keys(input.object) & {"metadata", "spec"} == set()
	not regex.match(`^(networking|rbac\.authorization|storage|scheduling|discovery|node|admissionregistration)\.k8s\.io/`, input.object.apiVersion)
}

# The server judges a prefix with a letter in place of a final hyphen and what precedes it, and then the name made from it.
_prefix_problem(prefix) := problem if {
	problem := names.problem(_format, regex.replace(prefix, `.-$`, "a"))
} else := names.problem(_format, concat("", [substring(prefix, 0, 58), "xxxxx"])) if {
	not fields.is_set(_metadata, "name")
}

default _format := "dns_subdomain"

_format := format if {
	format := _formats[input.object.kind][workloads.group_of(input.object.apiVersion)]
} else := names.service_format if {
	[input.object.apiVersion, input.object.kind] == ["v1", "Service"]
} else := "dns_label" if {
	[input.object.apiVersion, input.object.kind] == ["apps/v1", "StatefulSet"]
	versions.has("StatefulSet names are labels")
} else := "path_segment" if {
	# These are not custom resources, so their names are up to their own servers.
	strings.any_suffix_match(input.object.apiVersion, ["openshift.io/v1", "backstage.io/v1alpha1"])
}

_formats := {
	"APIService": {"apiregistration.k8s.io": "path_segment"},
	"CertificateSigningRequest": {"certificates.k8s.io": "path_segment"},
	"ClusterRole": {"rbac.authorization.k8s.io": "path_segment", "": "path_segment"},
	"ClusterRoleBinding": {"rbac.authorization.k8s.io": "path_segment", "": "path_segment"},
	"ClusterTrustBundle": {"certificates.k8s.io": "path_segment"},
	"Event": {"": "path_segment"},
	"IPAddress": {"networking.k8s.io": "path_segment"},
	"LeaseCandidate": {"coordination.k8s.io": "config_key"},
	"Namespace": {"": "dns_label"},
	"PodDisruptionBudget": {"policy": "path_segment"},
	"Role": {"rbac.authorization.k8s.io": "path_segment", "": "path_segment"},
	"RoleBinding": {"rbac.authorization.k8s.io": "path_segment", "": "path_segment"},
}
