package lib.products_test

import data.lib.products

_postgres := {"Secret a-ca", "Secret a-server", "Secret a-replication", "Service a-r", "Service a-ro", "Service a-rw", "ServiceAccount a"}

_cases := {
	"a database": ["postgresql.cnpg.io/v1", "Cluster", {}, (_postgres | {"Secret a-app"})],
	"with a superuser and its own owner": [
		"postgresql.cnpg.io/v1", "Cluster", {"enableSuperuserAccess": true, "bootstrap": {"initdb": {"secret": {"name": "b"}}}},
		(_postgres | {"Secret a-superuser"}),
	],
	"a Service that is switched off": [
		"postgresql.cnpg.io/v1", "Cluster", {"managed": {"services": {"disabledDefaultServices": ["r"]}}},
		union({_postgres - {"Service a-r"}, {"Secret a-app"}}),
	],
	"an encrypted name": ["isindir.github.com/v1alpha3", "SopsSecret", {"secretTemplates": [{"name": "ENC[a]"}]}, {"Secret *"}],
	"an item of 1Password": [
		"apps/v1", "Deployment", {"template": {"metadata": {"annotations": {"operator.1password.io/item-name": "b"}}}},
		{"Secret b"},
	],
	"a renamed Secret": ["external-secrets.io/v1", "ExternalSecret", {"target": {"name": "b"}}, {"Secret b"}],
	"no Secret": ["external-secrets.io/v1", "ExternalSecret", {"target": {"creationPolicy": "None"}}, set()],
	"a Secret in many namespaces": ["external-secrets.io/v1", "ClusterExternalSecret", {"externalSecretName": "b"}, {"Secret b"}],
	"a bundle": ["trust.cert-manager.io/v1alpha1", "Bundle", {"target": {"configMap": {}}}, {"ConfigMap a"}],
	"a Kafka user": ["kafka.strimzi.io/v1", "KafkaUser", {"authentication": {"type": "tls"}}, {"Secret a"}],
	"one with its own certificate": ["kafka.strimzi.io/v1", "KafkaUser", {"authentication": {"type": "tls-external"}}, set()],
	"Vault creates": ["secrets.hashicorp.com/v1beta1", "VaultStaticSecret", {"destination": {"name": "b", "create": true}}, {"Secret b"}],
	"Vault, by its own name": ["ricoberger.de/v1alpha1", "VaultSecret", {"path": "kv/b"}, {"Secret a"}],
	"Vault, by its output": ["redhatcop.redhat.io/v1alpha1", "VaultSecret", {"output": {"name": "b"}}, {"Secret b"}],
	"Vault only fills": ["secrets.hashicorp.com/v1beta1", "VaultStaticSecret", {"destination": {"name": "b"}}, set()],
	"a Prometheus with its own Service": ["monitoring.coreos.com/v1", "PrometheusAgent", {"serviceName": "b"}, {"StatefulSet prom-agent-a"}],
}

test_what_is_made[name] if {
	some name, [api_version, kind, spec, want] in _cases
	made := products.of({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}, "spec": spec})
	{concat(" ", [each.kind, each.name]) | some each in made; not each.row.amends} == want
}
