package lib.relations

# The rows of cert-manager, External Secrets, KEDA and CloudNativePG. table.rego explains their keys.
rows("cert-manager.io", kind) := [object.union(_issuer, {"at": [["spec", "issuerRef"]]})] if kind in {"Certificate", "CertificateRequest"}

rows("external-secrets.io", "ExternalSecret") := [
	object.union(_store, {"at": [["spec", "secretStoreRef"]]}),
	object.union(_store, {"at": [["spec", "data"], ["sourceRef", "storeRef"]]}),
	object.union(_store, {"at": [["spec", "dataFrom"], ["sourceRef", "storeRef"]]}),
	object.union(_store, {"at": [["spec", "dataFrom"], ["sourceRef", "generatorRef"]], "kind": "generators.external-secrets.io/Password"}),
]

# A SecretStore is looked up in each namespace that gets the Secret, so only a ClusterSecretStore can be told.
rows("external-secrets.io", "ClusterExternalSecret") := [object.union(_store, {
	"at": [["spec", "externalSecretSpec", "secretStoreRef"]], "kind": "external-secrets.io/ClusterSecretStore",
	"with": ["spec", "externalSecretSpec", "secretStoreRef", "kind"], "only": true,
})]

rows("external-secrets.io", "PushSecret") := [object.union(_store, {"at": [["spec", "secretStoreRefs"], []]})]

rows("keda.sh", "ScaledObject") := [
	{"relation": "scales", "kind": "Deployment", "vital": true, "at": [["spec", "scaleTargetRef"]]},
	_authentication,
]

rows("keda.sh", "ScaledJob") := [_authentication]

rows("keda.sh", "TriggerAuthentication") := [
	{"relation": "reads", "kind": "Secret", "key": ["key", ""], "at": [["spec", "secretTargetRef"], []]},
	{"relation": "reads", "kind": "ConfigMap", "key": ["key", ""], "at": [["spec", "configMapTargetRef"], []]},
]

rows("postgresql.cnpg.io", kind) := [{"relation": "belongs to", "kind": "postgresql.cnpg.io/Cluster", "at": [["spec", "cluster"]]}] if {
	kind in {"Backup", "Database", "DatabaseRole", "Pooler", "Publication", "ScheduledBackup", "Subscription"}
}

rows("postgresql.cnpg.io", "Cluster") := [
	{"relation": "reads", "kind": "Secret", "at": [["spec", "bootstrap", "initdb", "secret"]]},
	{"relation": "reads", "kind": "Secret", "at": [["spec", "superuserSecret"]], "with": ["spec", "enableSuperuserAccess"]},
	{"relation": "reads", "kind": "Secret", "at": [["spec", "managed", "roles"], ["passwordSecret"]]},
	_class("StorageClass", [["spec", "storage", "storageClass"]]),
	_class("StorageClass", [["spec", "walStorage", "storageClass"]]),
]

_issuer := {"relation": "issued by", "kind": "cert-manager.io/Issuer", "outside": "shared"}

# The issuers that the annotations of an Ingress or Gateway name, where there is something at this path to issue for.
_annotated_issuers(path) := [object.union_n([_issuer, {"at": [["metadata", "annotations"]], "with": path}, row]) |
	some row in [
		{"name": "cert-manager.io/issuer", "fields": {"kind": "cert-manager.io/issuer-kind", "group": "cert-manager.io/issuer-group"}},
		{"name": "cert-manager.io/cluster-issuer", "kind": "cert-manager.io/ClusterIssuer", "fields": {}},
	]
]

_store := {"relation": "fetches from", "kind": "external-secrets.io/SecretStore", "outside": "shared"}

_authentication := {
	"relation": "authenticates with", "kind": "keda.sh/TriggerAuthentication", "outside": "shared",
	"at": [["spec", "triggers"], ["authenticationRef"]],
}
