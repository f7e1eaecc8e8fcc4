package lib.references_test

import data.lib.references
import data.lib.scene_test as scene

_ingress := scene.request("networking.k8s.io/v1", "Ingress", {"spec": {
	"defaultBackend": {"service": {"name": "db", "port": {"number": 80}}},
	"tls": [{"secretName": "vault-db"}],
}})

_service := scene.request("v1", "Service", {"spec": {"selector": {"app": "db"}}})

_inventory := scene.inventory({})

_severities(findings) := [object.get(finding, "severity", "error") | some finding in findings]

_application(namespace) := {"Application": {"db": {"spec": {"destination": {"namespace": namespace}}}}}

test_absence_is_an_error_only_in_a_closed_set[name] if {
	some name, [request, more, want] in {
		"closed": [{}, {}, "error"],
		"something did not load": [{"complete": false}, {}, "warning"],
		"a namespace without workloads": [{"namespace": "empty"}, {}, "warning"],
		"an Application installs here": [{}, {"argoproj.io/v1alpha1": _application("shop")}, "warning"],
		"an Application installs anywhere": [{}, {"argoproj.io/v1alpha1": _application("{{team}}")}, "warning"],
		"an Application installs elsewhere": [{}, {"argoproj.io/v1alpha1": _application("other")}, "error"],
		"a custom resource of that name": [{}, {"example.com/v1": {"Cache": {"db": {}}}}, "warning"],
		"one in a group under k8s.io": [{}, {"sparkoperator.k8s.io/v1": {"SparkApplication": {"db": {}}}}, "warning"],
		"an unrelated custom resource": [{}, {"example.com/v1": {"Cache": {"hot": {}}}}, "error"],
		"a passive custom resource": [{}, {"monitoring.coreos.com/v1": {"ServiceMonitor": {"db": {}}}}, "error"],
	}
	inventory := scene.inventory(more)

	by_name := references.findings_of({"routes to"}) with input as object.union(_ingress, request)
		with data.inventory as inventory
	by_label := references.unselected("selects") with input as object.union(_service, request)
		with data.inventory as inventory
	[_severities(by_name), _severities(by_label)] == [[want], [want]]
}

test_a_namespace_of_releases_is_left_to_them[name] if {
	some name, [release, want] in {"named like the target": ["db", []], "named otherwise": ["cache", ["warning"]]}
	inventory := {"namespace": {"shop": {"helm.toolkit.fluxcd.io/v2": {"HelmRelease": {release: {}}}}}}

	by_name := references.findings_of({"routes to"}) with input as _ingress with data.inventory as inventory
	by_label := references.unselected("selects") with input as _service with data.inventory as inventory
	[_severities(by_name), _severities(by_label)] == [want, want]
}

test_a_deployer_is_installed_from_outside[name] if {
	argo := {"repo": scene.workload({"app.kubernetes.io/name": "argocd-repo-server"}, {})}
	flux := {"source": scene.workload({"app": "source-controller"}, {})}
	other := {"ui": scene.workload({"app": "ui"}, {})}
	some name, [namespace, target, workloads, want] in {
		"Argo CD's server": ["ops", "argocd-server", other, "warning"],
		"under a release's name": ["ops", "cd-argocd-server", other, "warning"],
		"Argo CD is in the set": ["ops", "argocd-server", argo, "error"],
		"no part of Argo CD": ["ops", "argocd-sever", other, "error"],
		"a controller of Flux": ["flux-system", "helm-controller", other, "warning"],
		"Flux is in the set": ["flux-system", "helm-controller", flux, "error"],
		"another's controller": ["ops", "helm-controller", other, "error"],
	}
	inventory := {"namespace": {namespace: {"apps/v1": {"Deployment": workloads}}}}
	ingress := {"namespace": namespace, "object": {"spec": {"defaultBackend": {"service": {"name": target}}}}}
	service := {"namespace": namespace, "object": {"spec": {"selector": {"app": target}}}}

	by_name := references.findings_of({"routes to"}) with input as object.union(_ingress, ingress)
		with data.inventory as inventory
	by_label := references.unselected("selects") with input as object.union(_service, service)
		with data.inventory as inventory
	[_severities(by_name), _severities(by_label)] == [[want], [want]]
}

test_a_chart_that_is_installed_by_hand_may_supply_it[name] if {
	user := {"StatefulSet": {"store": scene.request("apps/v1", "StatefulSet", {"spec": {"serviceName": "db-store"}}).object}}
	some name, [more, want] in {
		"nothing is like it": [{}, "warning"],
		"a Service with another word, in use": [{"v1": {"Service": {"db-store": {}}}, "apps/v1": user}, "warning"],
		"one that nothing uses": [{"v1": {"Service": {"db-store": {}}}}, "error"],
	}
	inventory := scene.inventory(more)

	got := references.findings_of({"routes to"}) with input as object.union(_ingress, {"stray_values": "values.yaml"})
		with data.inventory as inventory
	_severities(got) == [want]
}

test_what_a_suspended_object_needs_is_in_doubt[want] if {
	some [suspend, want] in [[false, "error"], [true, "warning"]]
	spec := {"suspend": suspend, "dependsOn": [{"name": "gone"}]}
	request := object.union(scene.request("kustomize.toolkit.fluxcd.io/v1", "Kustomization", {"spec": spec}), {"whole": true})

	got := references.findings_for(references.broken) with input as request with data.inventory as _inventory
	_severities(got) == [want]
}

test_external_names[name] if {
	some name, [entry, want] in {
		"glob": [{"kind": "Secret", "name": "vault-*"}, []],
		"whole kind": [{"kind": "Secret"}, []],
		"other namespace": [{"kind": "Secret", "namespace": "team-*"}, ["warning"]],
		"other kind": [{"kind": "ConfigMap", "name": "vault-*"}, ["warning"]],
	}

	got := references.findings_of({"tls"}) with input as _ingress with data.lib.settings.external as [entry]
	_severities(got) == want
}

test_external_workloads[name] if {
	some name, [entry, want] in {
		"named like a value": [{"kind": "StatefulSet", "name": "db"}, []],
		"named otherwise": [{"kind": "StatefulSet", "name": "cache"}, ["warning"]],
		"no workload": [{"kind": "Secret", "name": "db"}, ["error"]],
	}

	got := references.unselected("selects") with input as _service
		with data.inventory as _inventory
		with data.lib.settings.external as [entry]
	_severities(got) == want
}

test_hidden_secrets_are_not_judged if {
	references.findings_of({"tls"}) == set() with input as _ingress with data.lib.settings.secrets_visible as false
}

test_candidate_in_another_namespace_is_related if {
	db := {"apps/v1": {"StatefulSet": {"db": scene.workload({"app": "db"}, {})}}}
	ref := {"apiVersion": "apps/v1", "kind": "StatefulSet", "namespace": "data", "name": "db"}

	got := references.unselected("selects") with input as _service with data.inventory as {"namespace": {"data": db}}
	got == {{
		"msg": `no pod in namespace "shop" matches app=db; the nearest is StatefulSet "db" in namespace "data"`,
		"path": ["spec", "selector"],
		"reference": {"kind": "Pod", "namespace": "shop", "labels": {"app": "db"}, "absent": true},
		"related": [object.union(ref, {"msg": "the nearest candidate"})],
		"severity": "warning",
	}}
}

test_ingress_of_a_beta_version if {
	spec := {"backend": {"serviceName": "cart", "servicePort": 81}}
	request := scene.request("networking.k8s.io/v1beta1", "Ingress", {"spec": spec})
	inventory := scene.inventory({})

	got := references.findings_of({"routes to"}) with input as request with data.inventory as inventory
	scene.lines(got) == {`spec.backend.servicePort: Service "cart" has no port 81; it has 80 (http)`}
}
