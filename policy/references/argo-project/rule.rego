# METADATA
# title: Application's project is missing or forbids it
# description: >-
#   Argo CD syncs an Application only if its AppProject exists, and allows its namespace, repositories, destination and
#   cluster-scoped kinds. A project is missed only in a repository that has some, and `default` is always there.
# custom:
#   severity: error
#   kinds: [argoproj.io/Application]
#   needs: [argoproj.io/AppProject, ConfigMap, Secret]
#   remedy: Correct the Application, or allow it in the AppProject.
package policy.argo_project

import data.lib.facts
import data.lib.inventory
import data.lib.references
import data.lib.relations

findings contains finding if {
	_has_projects
	some finding in references.findings_of({"belongs to"})
}

findings contains object.union(references.lowered_by(_extensions), finding) if {
	some [what, path, field] in _refusals
	finding := {
		"msg": sprintf("the project %q does not allow %s", [_ref.name, what]),
		"path": path,
		"related": [object.union(_ref, {"msg": "the project", "path": ["spec", field]})],
	}
}

_has_projects if {
	some namespace in inventory.namespaces
	count(inventory.objects(namespace, "argoproj.io/AppProject")) > 0
}

_ref := [relations.target(link) | some link in relations.links; link.relation == "belongs to"][0]

_project := inventory.resolve(_ref).spec

# A repository or cluster can be given to a project in its own Secret, and a global project adds to others.
_extensions contains name if {
	some name, secret in inventory.objects(_ref.namespace, "Secret")
	secret.metadata.labels["argocd.argoproj.io/secret-type"]
	some field in ["data", "stringData"]
	secret[field].project
}

_extensions contains "argocd-cm" if inventory.get(_ref.namespace, "ConfigMap", "argocd-cm").data.globalProjects

_extensions contains field if {
	some field in ["destinations", "sourceRepos"]
	count(object.get(_project, field, [])) == 0
}

_refusals contains [sprintf("Applications in the namespace %q", [input.namespace]), ["metadata", "namespace"], "sourceNamespaces"] if {
	# Where none is written, it is the one that Argo CD runs in.
	count({input.namespace, _ref.namespace, "default"}) == 3
	not facts.any_unfilled([input.namespace, _ref.namespace])
	every pattern in object.get(_project, "sourceNamespaces", []) {
		not startswith(pattern, "/")
		not _matches(pattern, input.namespace)
	}
}

_refusals contains [sprintf("the repository %q", [url]), array.concat(path, ["repoURL"]), "sourceRepos"] if {
	some [path, source] in _sources
	url := source.repoURL
	not _allows_repository(object.get(_project, "sourceRepos", []), url)
	_project
}

_refusals contains [sprintf("the namespace %q of %s", [namespace, _cluster]), ["spec", "destination"], "destinations"] if {
	namespace := object.get(input.object.spec.destination, "namespace", "")
	_forbids(namespace)
}

_refusals contains [what, ["spec", "project"], "destinations"] if {
	some namespace in _applied.namespaces
	not namespace == input.object.spec.destination.namespace
	_forbids(namespace)
	what := sprintf("the namespace %q, which has objects of this Application", [namespace])
}

_refusals contains [what, ["spec", "project"], "clusterResourceWhitelist"] if {
	some type in _applied.cluster_kinds
	every entry in object.get(_project, "clusterResourceWhitelist", []) {
		not _covers(entry, type)
	}
	what := sprintf("the cluster-scoped kind %s, which this Application applies", [type.kind])
}

_applied := facts.applied_by({"kind": "Application", "namespace": input.namespace, "name": input.object.metadata.name})

_covers(entry, type) if {
	_matches(object.get(entry, "group", ""), type.group)
	_matches(entry.kind, type.kind)
}

_sources := [[["spec", "sources", position], source] | some position, source in input.object.spec.sources] if {
	count(input.object.spec.sources) > 0
} else := [[["spec", "source"], input.object.spec.source]]
