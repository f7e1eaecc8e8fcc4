package policy.argo_project_test

import data.lib.scene_test as scene
import data.policy.argo_project

_spec := {
	"project": "retail",
	"source": {"repoURL": "git@git.example:Ops/fleet.git"},
	"destination": {"name": "in-cluster", "namespace": "web"},
}

_open := {"sourceRepos": ["*"], "destinations": [{"server": "*", "namespace": "*"}]}

_repository := {`spec.source.repoURL: the project "retail" does not allow the repository "git@git.example:Ops/fleet.git"`}

_destination := {`spec.destination: the project "retail" does not allow the namespace "web" of the cluster "in-cluster"`}

_lines(spec, project, facts) := scene.lines(got) if {
	request := object.union(scene.request("argoproj.io/v1alpha1", "Application", {"spec": object.union(_spec, spec)}), facts)
	inventory := scene.inventory({"argoproj.io/v1alpha1": {"AppProject": {"retail": {"spec": object.union(_open, project)}}}})

	# regal ignore:with-outside-test-context
	got := argo_project.findings with input as request with data.inventory as inventory
}

test_what_a_project_allows[name] if {
	some name, [spec, project, want] in {
		"all": [{}, {}, set()],
		"the repository, spelt otherwise": [{}, {"sourceRepos": ["ssh://git@git.example/ops/*"]}, set()],
		"another repository": [{}, {"sourceRepos": ["git@git.example:*"]}, _repository],
		"all but this one": [{}, {"sourceRepos": ["*", "!git@git.example:ops/**"]}, _repository],
		"the cluster by its server": [{}, {"destinations": [{"server": "https://kubernetes.default.svc", "namespace": "w*"}]}, set()],
		"another namespace": [{}, {"destinations": [{"server": "*", "namespace": "shop"}]}, _destination],
		"another cluster": [{}, {"destinations": [{"name": "edge", "namespace": "*"}]}, _destination],
		"a server that may be the named cluster's": [
			{"destination": {"name": "edge"}},
			{"destinations": [{"server": "https://edge.example", "namespace": "*"}]},
			set(),
		],
		"all but this namespace": [{}, {"destinations": [{"server": "*", "namespace": "*"}, {"server": "*", "namespace": "!web"}]}, _destination],
	}
	_lines(spec, project, {}) == want
}

test_what_the_application_applies if {
	kinds := [{"group": "", "kind": "Namespace"}, {"group": "storage.k8s.io", "kind": "StorageClass"}]
	applied := {"namespaces": ["web", "other"], "cluster_kinds": kinds}
	project := {"destinations": [{"server": "*", "namespace": "web"}], "clusterResourceWhitelist": [{"group": "", "kind": "*"}]}

	_lines({}, project, {"deployers": {"Application/shop/it": applied}}) == {
		`spec.project: the project "retail" does not allow the namespace "other", which has objects of this Application`,
		`spec.project: the project "retail" does not allow the cluster-scoped kind StorageClass, which this Application applies`,
	}
}

test_a_missing_project[name] if {
	some name, [project, facts, want] in {
		"in a whole repository": ["billing", {"whole": true}, {`spec.project: AppProject "billing" is not in namespace "shop"`}],
		"in a part of one": ["billing", {}, {`warning spec.project: AppProject "billing" is not in namespace "shop"`}],
		"that a chart is told to make": [
			"billing", {"whole": true, "suppliers": [{"namespace": "ops", "values": "projects: {billing: {}}", "gap": "apps"}]},
			{"left to apps"},
		],
		"the default one": ["default", {"whole": true}, set()],
	}
	_lines({"project": project}, {}, facts) == want
}
