# METADATA
# title: Application is incomplete
# description: Argo CD needs an Application's project, a source, and a destination with either a server or a name.
# custom:
#   severity: error
#   kinds: [argoproj.io/Application]
#   remedy: Add the field. For the cluster that Argo CD runs in, the destination's `name` is `in-cluster`.
package policy.argo_application

findings contains {"msg": "the Application has no `project`, which the server requires", "path": ["spec", "project"]} if {
	input.object.spec
	not is_string(object.get(input.object.spec, "project", null))
}

findings contains {"msg": "the Application has no `source` or `sources`, so Argo CD has nothing to sync", "path": ["spec", "source"]} if {
	count(object.filter(input.object.spec, ["source", "sources", "sourceHydrator"])) == 0
}

findings contains {"msg": msg, "path": ["spec", "destination"]} if {
	destination := object.get(input.object.spec, "destination", {})
	given := [field | some field in ["name", "server"]; destination[field] != ""]
	words := {0: "neither `server` nor `name`", 2: "both `server` and `name`"}[count(given)]
	msg := sprintf("the destination has %s, which Argo CD refuses", [words])
}
