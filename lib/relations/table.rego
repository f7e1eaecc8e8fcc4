# METADATA
# description: The only place that knows what refers to what. The reference rules and the topology both read it.
package lib.relations

import data.lib.workloads

# References by name: rows(group, kind) lists those of a kind. In a row:
#
#   relation      names the edge, and is how a rule picks its references
#   at            leads to the reference, going through every item of a list between two paths;
#                 the reference is a name, or an object that holds one
#   kind          the target's kind, unless the reference states its own
#   name          the field that holds the name, when that is not "name"
#   ports         the fields that may name a port of the target
#   default_port  the port that is meant when none of them does
#   key           the field that names a key of the target, and the key that is meant without it
#   only          true to skip a reference that states another kind
#   vital         true when the target's absence is an error where its namespace is whole
#   outside       "shared" for a target that is only missed in another namespace if the set has some of its kind,
#                 and "usually" for one that is only missed if the set has a name that is one slip away
#   namespace     the target's namespace when the reference states none, if that is not the object's own
#   fields        the keys that state the target's "kind" and "group", where those have other names
#   with, without a path at which the object must, or must not, have something
rows("autoscaling", "HorizontalPodAutoscaler") := [{
	"relation": "scales", "kind": "Deployment", "vital": true,
	"at": [["spec", "scaleTargetRef"]],
}]

rows("autoscaling.k8s.io", "VerticalPodAutoscaler") := [{
	"relation": "scales", "kind": "Deployment",
	"at": [["spec", "targetRef"]],
}]

rows("apps", "StatefulSet") := [
	{"relation": "named by", "kind": "Service", "at": [["spec", "serviceName"]]},
	_class("StorageClass", [["spec", "volumeClaimTemplates"], ["spec", "storageClassName"]]),
]

rows("", "PersistentVolumeClaim") := [_class("StorageClass", [["spec", "storageClassName"]])]

# _rows_of has networking.k8s.io/v1.
rows(api_group, "Ingress") := _beta_ingress if api_group in {"extensions", "networking.k8s.io"}

rows("gateway.networking.k8s.io", kind) := [
	{
		"relation": "routes to", "kind": "Service", "vital": true, "ports": [["port"]],
		"at": [["spec", "rules"], ["backendRefs"], []],
	},
	{
		"relation": "routes to", "kind": "Service", "vital": true, "ports": [["port"]],
		"at": [["spec", "rules"], ["filters"], ["requestMirror", "backendRef"]],
	},
	{"relation": "attaches to", "kind": "gateway.networking.k8s.io/Gateway", "outside": "shared", "at": [["spec", "parentRefs"], []]},
] if {
	endswith(kind, "Route")
}

rows("gateway.networking.k8s.io", "Gateway") := array.concat(_annotated_issuers(["spec", "listeners"]), [
	{"relation": "tls", "kind": "Secret", "at": [["spec", "listeners"], ["tls", "certificateRefs"], []]},
	_class("gateway.networking.k8s.io/GatewayClass", [["spec", "gatewayClassName"]]),
])

rows("rbac.authorization.k8s.io", kind) := [
	{"relation": "grants", "kind": "Role", "at": [["roleRef"]]},
	{"relation": "binds", "kind": "ServiceAccount", "only": true, "at": [["subjects"], []]},
] if {
	endswith(kind, "Binding")
}

rows("admissionregistration.k8s.io", _) := [{
	"relation": "calls", "kind": "Service", "vital": true, "ports": [["port"]], "default_port": 443,
	"at": [["webhooks"], ["clientConfig", "service"]],
}]

rows("apiregistration.k8s.io", "APIService") := [{
	"relation": "calls", "kind": "Service", "vital": true, "ports": [["port"]], "default_port": 443,
	"at": [["spec", "service"]],
}]

rows("apiextensions.k8s.io", "CustomResourceDefinition") := [{
	"relation": "calls", "kind": "Service", "vital": true, "ports": [["port"]], "default_port": 443,
	"at": [["spec", "conversion", "webhook", "clientConfig", "service"]],
}]

rows("monitoring.coreos.com", kind) := [
	{"relation": "runs as", "kind": "ServiceAccount", "at": [["spec", "serviceAccountName"]]},
	{"relation": "mounts", "kind": "ConfigMap", "at": [["spec", "configMaps"], []]},
	{"relation": "mounts", "kind": "Secret", "at": [["spec", "secrets"], []]},
	{"relation": "alerts", "kind": "Service", "ports": [["port"]], "at": [["spec", "alerting", "alertmanagers"], []]},
] if {
	kind in {"Alertmanager", "Prometheus", "PrometheusAgent", "ThanosRuler"}
}

rows("helm.toolkit.fluxcd.io", "HelmRelease") := [
	{"relation": "source", "kind": "source.toolkit.fluxcd.io/HelmRepository", "at": [["spec", "chart", "spec", "sourceRef"]]},
	{"relation": "source", "kind": "source.toolkit.fluxcd.io/OCIRepository", "at": [["spec", "chartRef"]]},
	{"relation": "depends on", "kind": "helm.toolkit.fluxcd.io/HelmRelease", "at": [["spec", "dependsOn"], []]},
	{"relation": "takes values", "kind": "ConfigMap", "key": ["valuesKey", "values.yaml"], "at": [["spec", "valuesFrom"], []]},
]

rows("kustomize.toolkit.fluxcd.io", "Kustomization") := [
	{"relation": "source", "kind": "source.toolkit.fluxcd.io/GitRepository", "at": [["spec", "sourceRef"]]},
	{"relation": "depends on", "kind": "kustomize.toolkit.fluxcd.io/Kustomization", "at": [["spec", "dependsOn"], []]},
	{"relation": "takes values", "kind": "ConfigMap", "at": [["spec", "postBuild", "substituteFrom"], []]},
	{"relation": "waits for", "kind": "Deployment", "namespace": "", "at": [["spec", "healthChecks"], []], "without": ["spec", "wait"]},
]

rows("argoproj.io", "Application") := [{"relation": "belongs to", "kind": "argoproj.io/AppProject", "at": [["spec", "project"]]}]

rows("argoproj.io", "Rollout") := [row |
	some list in [_rollout_services, _rollout_routers, _rollout_analyses, [_rollout_workload]]
	some row in list
]

_rows_of(api_version, kind) := _ingress if {
	[api_version, kind] == ["networking.k8s.io/v1", "Ingress"]
} else := rows(workloads.group_of(api_version), kind)

_class(kind, at) := {"relation": "class", "kind": kind, "outside": "usually", "at": at}

_ingress := array.concat(_any_ingress, [
	{
		"relation": "routes to", "kind": "Service", "vital": true, "ports": [["port", "number"], ["port", "name"]],
		"at": [["spec", "rules"], ["http", "paths"], ["backend", "service"]],
	},
	{
		"relation": "routes to", "kind": "Service", "vital": true, "ports": [["port", "number"], ["port", "name"]],
		"at": [["spec", "defaultBackend", "service"]],
	},
])

_beta_ingress := array.concat(_any_ingress, [
	{
		"relation": "routes to", "kind": "Service", "vital": true, "name": "serviceName", "ports": [["servicePort"]],
		"at": [["spec", "rules"], ["http", "paths"], ["backend"]],
	},
	{
		"relation": "routes to", "kind": "Service", "vital": true, "name": "serviceName", "ports": [["servicePort"]],
		"at": [["spec", "backend"]],
	},
])

_any_ingress := array.concat(_annotated_issuers(["spec", "tls"]), [
	{"relation": "tls", "kind": "Secret", "name": "secretName", "at": [["spec", "tls"], []]},
	_class("IngressClass", [["spec", "ingressClassName"]]),
])

_rollout_workload := {"relation": "borrows template", "kind": "Deployment", "vital": true, "at": [["spec", "workloadRef"]]}

_rollout_services := [{"relation": "steers", "kind": "Service", "vital": true, "at": [array.concat(["spec", "strategy"], path)]} |
	some path in [
		["blueGreen", "activeService"], ["blueGreen", "previewService"],
		["canary", "stableService"], ["canary", "canaryService"],
		["canary", "pingPong", "pingService"], ["canary", "pingPong", "pongService"],
	]
]

_rollout_routers := [{"relation": "steers", "kind": kind, "at": at} |
	some router, fields in _routers
	some field, [kind, below] in fields
	at := array.concat([["spec", "strategy", "canary", "trafficRouting", router, field]], below)
]

_routers := {
	"alb": {"ingress": ["Ingress", []], "ingresses": ["Ingress", [[]]]},
	"nginx": {
		"stableIngress": ["Ingress", []],
		"stableIngresses": ["Ingress", [[]]],
		"additionalStableIngresses": ["Ingress", [[]]],
	},
	"istio": {
		"destinationRule": ["networking.istio.io/DestinationRule", []],
		"virtualService": ["networking.istio.io/VirtualService", []],
		"virtualServices": ["networking.istio.io/VirtualService", [[]]],
	},
}

_rollout_analyses := [{"relation": "analysis", "kind": "argoproj.io/AnalysisTemplate", "name": "templateName", "at": at} |
	some at in [
		[["spec", "strategy", "blueGreen", "prePromotionAnalysis", "templates"], []],
		[["spec", "strategy", "blueGreen", "postPromotionAnalysis", "templates"], []],
		[["spec", "strategy", "canary", "analysis", "templates"], []],
		[["spec", "strategy", "canary", "steps"], ["analysis", "templates"], []],
		[["spec", "strategy", "canary", "steps"], ["experiment", "analyses"], []],
	]
]
