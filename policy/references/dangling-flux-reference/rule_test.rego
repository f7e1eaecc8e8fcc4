package policy.dangling_flux_reference_test

import data.lib.scene_test as scene
import data.policy.dangling_flux_reference

test_findings[name] if {
	some name, [fields, more, want] in {
		"made by bootstrap": [
			{"spec": {"sourceRef": {"kind": "GitRepository", "name": "flux-system", "namespace": "flux-system"}}},
			{},
			set(),
		],
		"kept in a namespace that the set does not hold": [
			{"spec": {"sourceRef": {"kind": "GitRepository", "name": "apps", "namespace": "sources"}}},
			{},
			set(),
		],
		"generated": [
			{"spec": {"sourceRef": {"kind": "ExternalArtifact", "name": "apps"}}},
			{"source.extensions.fluxcd.io/v1beta1": {"ArtifactGenerator": {"x": {"spec": {"artifacts": [{"name": "apps"}]}}}}},
			set(),
		],
		"other kind": [
			{"spec": {"sourceRef": {"kind": "Bucket", "name": "apps"}}},
			{"source.toolkit.fluxcd.io/v1": {"GitRepository": {"apps": {}}}},
			{`warning spec.sourceRef.name: Bucket "apps" is not in namespace "shop"; the nearest is GitRepository "apps", of another kind`},
		],
		"dependency": [
			{"spec": {"dependsOn": [{"name": "db"}]}},
			{},
			{`warning spec.dependsOn.0.name: Kustomization "db" is not in namespace "shop"`},
		],
	}
	request := scene.request("kustomize.toolkit.fluxcd.io/v1", "Kustomization", fields)
	inventory := scene.inventory(more)

	got := dangling_flux_reference.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}

test_a_source_that_a_chart_may_make[name] if {
	request := scene.request("helm.toolkit.fluxcd.io/v2", "HelmRelease", {"spec": {"chartRef": {"kind": "OCIRepository", "name": "db"}}})
	inventory := scene.inventory({})
	some name, [values, want] in {
		"an image": ["db image: {repository: a}", {`spec.chartRef.name: OCIRepository "db" is not in namespace "shop"`}],
		"a source": ["ociRepositories: {db: {}}", {"left to web"}],
	}
	facts := {"whole": true, "suppliers": [{"namespace": "shop", "values": values, "gap": "web"}]}

	got := dangling_flux_reference.findings with input as object.union(request, facts) with data.inventory as inventory
	scene.lines(got) == want
}

test_in_a_whole_cluster[name] if {
	request := scene.request("kustomize.toolkit.fluxcd.io/v1", "Kustomization", {"spec": {"dependsOn": [{"name": "db"}]}})
	inventory := scene.inventory({})
	some name, [suppliers, want] in {
		"nothing is unseen": [[], {`spec.dependsOn.0.name: Kustomization "db" is not in namespace "shop"`}],
		"a chart is": [
			[{"namespace": "shop", "values": "host: db", "gap": "web"}],
			{`spec.dependsOn.0.name: Kustomization "db" is not in namespace "shop"`},
		],
		"another repository is": [[{"namespace": "*", "values": "", "gap": "fleet"}], {"left to fleet"}],
	}

	got := dangling_flux_reference.findings with input as object.union(request, {"whole": true, "suppliers": suppliers})
		with data.inventory as inventory
	scene.lines(got) == want
}
