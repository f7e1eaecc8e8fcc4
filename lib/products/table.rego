package lib.products

# Kind, then API group, to rows. In a row:
#
#   kind        what is made
#   at          leads to its name, or to a list of items that hold one
#   item        the path to the name in such an item
#   own_name    true when the producer's name applies if there is nothing at "at"
#   names       patterns for what is made, where NAME is that name and OWNER the producer's; # stands for an ordinal
#   when        pairs of a path and values, one of which must be there; null stands for nothing
#   with        a path at which there must be something
#   without     paths at which there must be nothing
#   unless      the path of a list, and an item that it must not hold
#   amends      true when it only adds keys to an object that has to exist
#   everywhere  true when it may be made in any namespace
table := {
	"Alertmanager": {"monitoring.coreos.com": _prometheus_operator("alertmanager-operated", ["alertmanager-NAME"])},
	"ArtifactGenerator": {"source.extensions.fluxcd.io": [{
		"kind": "source.toolkit.fluxcd.io/ExternalArtifact",
		"at": ["spec", "artifacts"], "item": ["name"],
	}]},
	"AzureKeyVaultSecret": {"spv.no": [
		{"kind": "Secret", "at": ["spec", "output", "secret", "name"]},
		{"kind": "ConfigMap", "at": ["spec", "output", "configMap", "name"]},
	]},
	"Bundle": {"trust.cert-manager.io": _trust_bundle},
	"Canary": {"flagger.app": _flagger},
	"Certificate": {"cert-manager.io": [{"kind": "Secret", "at": ["spec", "secretName"]}]},
	"Cluster": {"postgresql.cnpg.io": _postgres},
	"ClusterBundle": {"trust-manager.io": _trust_bundle},
	"ClusterExternalSecret": {"external-secrets.io": _cluster_external_secret},
	"Deployment": {"apps": [
		{"kind": "Secret", "at": _one_password_item},
		{"kind": "Secret", "at": array.concat(["spec", "template"], _one_password_item), "without": [_one_password_item]},
	]},
	"DopplerSecret": {"secrets.doppler.com": [{"kind": "Secret", "at": ["spec", "managedSecret", "name"], "everywhere": true}]},
	"ExternalSecret": {"external-secrets.io": _external_secret, "kubernetes-client.io": [{"kind": "Secret", "at": _name}]},
	"HCPVaultSecretsApp": {"secrets.hashicorp.com": _vault},
	"InfisicalDynamicSecret": {"secrets.infisical.com": [_infisical]},
	"InfisicalSecret": {"secrets.infisical.com": [
		_infisical,
		{"kind": "Secret", "at": ["spec", "managedKubeSecretReferences"], "item": ["secretName"], "everywhere": true},
		{"kind": "ConfigMap", "at": ["spec", "managedKubeConfigMapReferences"], "item": ["configMapName"], "everywhere": true},
	]},
	"InfisicalStaticSecret": {"secrets.infisical.com": [
		{"kind": "Secret", "at": ["spec", "targets"], "item": ["name"], "everywhere": true},
		{"kind": "ConfigMap", "at": ["spec", "targets"], "item": ["name"], "everywhere": true},
	]},
	"KafkaUser": {"kafka.strimzi.io": [{
		"kind": "Secret", "at": _name,
		"when": [[["spec", "authentication", "type"], {"scram-sha-512", "tls"}]],
	}]},
	"ObjectBucketClaim": {"objectbucket.io": [{"kind": "ConfigMap", "at": _name}, {"kind": "Secret", "at": _name}]},
	"OnePasswordItem": {"onepassword.com": [{"kind": "Secret", "at": _name}]},
	"Pooler": {"postgresql.cnpg.io": [
		{"kind": "Deployment", "at": _name},
		{"kind": "Service", "at": _name},
		{"kind": "Secret", "at": ["spec", "cluster", "name"], "names": ["NAME-pooler"]},
	]},
	"Prometheus": {"monitoring.coreos.com": _prometheus_operator("prometheus-operated", ["prometheus-NAME", "prometheus-NAME-shard-#"])},
	"PrometheusAgent": {"monitoring.coreos.com": _prometheus_operator("prometheus-agent-operated", ["prom-agent-NAME"])},
	"SealedSecret": {"bitnami.com": [{"kind": "Secret", "at": _name}]},
	"SecretProviderClass": {"secrets-store.csi.x-k8s.io": [{
		"kind": "Secret",
		"at": ["spec", "secretObjects"], "item": ["secretName"],
	}]},
	"Service": {
		"": [{"kind": "Secret", "at": ["metadata", "annotations", "service.beta.openshift.io/serving-cert-secret-name"]}],
		"serving.knative.dev": [{"kind": "Service", "at": _name, "names": ["NAME"]}],
	},
	"ServiceEntry": {"networking.istio.io": [{"kind": "Service", "at": ["spec", "hosts"], "names": ["NAME"], "everywhere": true}]},
	"SopsSecret": {"isindir.github.com": [
		{"kind": "Secret", "at": ["spec", "secretTemplates"], "item": ["name"]},
		{"kind": "Secret", "at": ["spec", "secret_templates"], "item": ["name"]},
	]},
	"StatefulSet": {"apps": [{
		"kind": "PersistentVolumeClaim",
		"at": ["spec", "volumeClaimTemplates"], "item": ["metadata", "name"], "names": ["NAME-OWNER-#"],
	}]},
	"ThanosRuler": {"monitoring.coreos.com": _prometheus_operator("thanos-ruler-operated", ["thanos-ruler-NAME"])},
	"VaultDynamicSecret": {"secrets.hashicorp.com": _vault},
	"VaultPKISecret": {"secrets.hashicorp.com": _vault},
	"VaultSecret": {
		"redhatcop.redhat.io": [{"kind": "Secret", "at": ["spec", "output", "name"]}],
		"ricoberger.de": [{"kind": "Secret", "at": _name}],
	},
	"VaultStaticSecret": {"secrets.hashicorp.com": _vault},
}

_name := ["metadata", "name"]

_trust_bundle := [
	{"kind": "ConfigMap", "at": _name, "with": ["spec", "target", "configMap"], "everywhere": true},
	{"kind": "Secret", "at": _name, "with": ["spec", "target", "secret"], "everywhere": true},
]

_one_password_item := ["metadata", "annotations", "operator.1password.io/item-name"]

_infisical := {"kind": "Secret", "at": ["spec", "managedSecretReference", "secretName"], "everywhere": true}

_prometheus_operator(service, sets) := [
	{"kind": "Service", "at": _name, "names": [service], "without": [["spec", "serviceName"]]},
	{"kind": "StatefulSet", "at": _name, "names": sets},
]

_flagger := [
	{"kind": "Service", "at": _flagged, "names": _flagger_services, "without": [["spec", "service", "name"]]},
	{"kind": "Service", "at": ["spec", "service", "name"], "names": _flagger_services},
	{"kind": "Deployment", "at": _flagged, "names": ["NAME-primary"], "when": [[["spec", "targetRef", "kind"], {null, "Deployment"}]]},
	{"kind": "DaemonSet", "at": _flagged, "names": ["NAME-primary"], "when": [[["spec", "targetRef", "kind"], {"DaemonSet"}]]},
]

_flagged := ["spec", "targetRef", "name"]

_flagger_services := ["NAME", "NAME-primary", "NAME-canary"]

_postgres := [
	{
		"kind": "Secret", "at": _name, "names": ["NAME-app"],
		"without": [["spec", "bootstrap", method, "secret", "name"] | some method in ["initdb", "pg_basebackup", "recovery"]],
	},
	{
		"kind": "Secret", "at": _name, "names": ["NAME-superuser"],
		"when": [[["spec", "enableSuperuserAccess"], {true}]], "without": [["spec", "superuserSecret", "name"]],
	},
	{"kind": "Secret", "at": _name, "names": ["NAME-ca"], "without": [["spec", "certificates", "serverCASecret"]]},
	{"kind": "Secret", "at": _name, "names": ["NAME-ca"], "without": [["spec", "certificates", "clientCASecret"]]},
	{"kind": "Secret", "at": _name, "names": ["NAME-server"], "without": [["spec", "certificates", "serverTLSSecret"]]},
	{"kind": "Secret", "at": _name, "names": ["NAME-replication"], "without": [["spec", "certificates", "replicationTLSSecret"]]},
	{"kind": "Service", "at": _name, "names": ["NAME-rw"]},
	{"kind": "Service", "at": _name, "names": ["NAME-ro"], "unless": [_disabled_services, "ro"]},
	{"kind": "Service", "at": _name, "names": ["NAME-r"], "unless": [_disabled_services, "r"]},
	{"kind": "Service", "at": ["spec", "managed", "services", "additional"], "item": ["serviceTemplate", "metadata", "name"]},
	{"kind": "ServiceAccount", "at": _name, "names": ["NAME"], "without": [["spec", "serviceAccountName"]]},
]

_disabled_services := ["spec", "managed", "services", "disabledDefaultServices"]

_external_secret := [object.union_n([{"at": ["spec", "target", "name"], "own_name": true, "kind": kind}, policy, conditions]) |
	some kind, written in {"ConfigMap": {"ConfigMap"}, "Secret": {null, "Secret"}}
	some [policy, policies] in [[{}, {null, "CreateOrMerge", "Orphan", "Owner"}], [{"amends": true}, {"Merge"}]]
	conditions := {"when": [[["spec", "target", "manifest", "kind"], written], [["spec", "target", "creationPolicy"], policies]]}
]

_cluster_external_secret := [
	{"kind": "Secret", "at": _cluster_target, "everywhere": true},
	{"kind": "Secret", "at": ["spec", "externalSecretName"], "own_name": true, "without": [_cluster_target], "everywhere": true},
]

_cluster_target := ["spec", "externalSecretSpec", "target", "name"]

_vault := [
	{"kind": "Secret", "at": ["spec", "destination", "name"], "when": [[["spec", "destination", "create"], {true}]]},
	{"kind": "Secret", "at": ["spec", "destination", "name"], "when": [[["spec", "destination", "create"], {null, false}]], "amends": true},
]
