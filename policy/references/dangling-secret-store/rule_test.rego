package policy.dangling_secret_store_test

import data.lib.scene_test as scene
import data.policy.dangling_secret_store

_vault := {"external-secrets.io/v1": {"ClusterSecretStore": {"vault": {}}}}

_cases := {
	"there": [{"spec": {"secretStoreRef": {"name": "vault", "kind": "ClusterSecretStore"}}}, _vault, set()],
	"without its kind": [
		{"spec": {"secretStoreRef": {"name": "vault"}}}, _vault,
		{`spec.secretStoreRef.name: SecretStore "vault" is not in namespace "shop"; the nearest is ClusterSecretStore "vault", of another kind`},
	],
	"the platform's": [{"spec": {"secretStoreRef": {"name": "vault", "kind": "ClusterSecretStore"}}}, {}, set()],
	"a generator": [
		{"spec": {"dataFrom": [{"sourceRef": {"generatorRef": {"kind": "UUID", "name": "id"}}}]}}, {},
		{`warning spec.dataFrom.0.sourceRef.generatorRef.name: UUID "id" is not in namespace "shop"`},
	],
}

test_findings[name] if {
	some name, [fields, more, want] in _cases
	request := scene.request("external-secrets.io/v1", "ExternalSecret", fields)
	inventory := scene.inventory(more)

	got := dangling_secret_store.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
