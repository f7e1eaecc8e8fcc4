# METADATA
# description: The objects that controllers make for other objects, and that therefore appear in no manifest.
package lib.products

import data.lib.hosts
import data.lib.workloads

# Kind, then API group, to rows. In a row:
#
#   kind      what is made
#   at        leads to its name, or to a list of items that hold one
#   item      the path to the name in such an item
#   own_name  true when the producer's name applies if there is nothing at "at"
#   names     patterns for what is made, where NAME is that name and OWNER the producer's; # stands for an ordinal
table := {
	"Alertmanager": {"monitoring.coreos.com": [
		{"kind": "Service", "at": _name, "names": ["alertmanager-operated"]},
		{"kind": "StatefulSet", "at": _name, "names": ["alertmanager-NAME"]},
	]},
	"ArtifactGenerator": {"source.extensions.fluxcd.io": [{
		"kind": "source.toolkit.fluxcd.io/ExternalArtifact",
		"at": ["spec", "artifacts"], "item": ["name"],
	}]},
	"AzureKeyVaultSecret": {"spv.no": [{"kind": "Secret", "at": ["spec", "output", "secret", "name"]}]},
	"Bundle": {"trust.cert-manager.io": [
		{"kind": "ConfigMap", "at": _name, "names": ["NAME"]},
		{"kind": "Secret", "at": _name, "names": ["NAME"]},
	]},
	"Canary": {"flagger.app": [
		{"kind": "Service", "at": ["spec", "targetRef", "name"], "names": ["NAME", "NAME-primary", "NAME-canary"]},
		{"kind": "Service", "at": ["spec", "service", "name"], "names": ["NAME", "NAME-primary", "NAME-canary"]},
		{"kind": "Deployment", "at": ["spec", "targetRef", "name"], "names": ["NAME-primary"]},
	]},
	"Certificate": {"cert-manager.io": [{"kind": "Secret", "at": ["spec", "secretName"]}]},
	"Cluster": {"postgresql.cnpg.io": [
		{"kind": "Secret", "at": _name, "names": ["NAME-app", "NAME-superuser", "NAME-ca", "NAME-server", "NAME-replication"]},
		{"kind": "Service", "at": _name, "names": ["NAME-rw", "NAME-ro", "NAME-r"]},
	]},
	"ClusterExternalSecret": {"external-secrets.io": [
		{"kind": "Secret", "at": ["spec", "externalSecretSpec", "target", "name"], "own_name": true},
		{"kind": "Secret", "at": ["spec", "externalSecretName"]},
	]},
	"DopplerSecret": {"secrets.doppler.com": [{"kind": "Secret", "at": ["spec", "managedSecret", "name"]}]},
	"ExternalSecret": {
		"external-secrets.io": [{"kind": "Secret", "at": ["spec", "target", "name"], "own_name": true}],
		"kubernetes-client.io": [{"kind": "Secret", "at": _name}],
	},
	"InfisicalSecret": {"secrets.infisical.com": [{"kind": "Secret", "at": ["spec", "managedSecretReference", "secretName"]}]},
	"KafkaUser": {"kafka.strimzi.io": [{"kind": "Secret", "at": _name}]},
	"ObjectBucketClaim": {"objectbucket.io": [{"kind": "ConfigMap", "at": _name}, {"kind": "Secret", "at": _name}]},
	"OnePasswordItem": {"onepassword.com": [{"kind": "Secret", "at": _name}]},
	"Prometheus": {"monitoring.coreos.com": [
		{"kind": "Service", "at": _name, "names": ["prometheus-operated"]},
		{"kind": "StatefulSet", "at": _name, "names": ["prometheus-NAME"]},
	]},
	"SealedSecret": {"bitnami.com": [
		{"kind": "Secret", "at": _name},
		{"kind": "Secret", "at": ["spec", "template", "metadata", "name"]},
	]},
	"SecretProviderClass": {"secrets-store.csi.x-k8s.io": [{
		"kind": "Secret",
		"at": ["spec", "secretObjects"], "item": ["secretName"],
	}]},
	"Service": {
		"": [{"kind": "Secret", "at": ["metadata", "annotations", "service.beta.openshift.io/serving-cert-secret-name"]}],
		"serving.knative.dev": [{"kind": "Service", "at": _name, "names": ["NAME"]}],
	},
	"ServiceEntry": {"networking.istio.io": [{"kind": "Service", "at": ["spec", "hosts"], "names": ["NAME"]}]},
	"SopsSecret": {"isindir.github.com": [{"kind": "Secret", "at": ["spec", "secretTemplates"], "item": ["name"]}]},
	"StatefulSet": {"apps": [{
		"kind": "PersistentVolumeClaim",
		"at": ["spec", "volumeClaimTemplates"], "item": ["metadata", "name"], "names": ["NAME-OWNER-#"],
	}]},
	"ThanosRuler": {"monitoring.coreos.com": [{"kind": "Service", "at": _name, "names": ["thanos-ruler-operated"]}]},
	"VaultDynamicSecret": {"secrets.hashicorp.com": _vault},
	"VaultPKISecret": {"secrets.hashicorp.com": _vault},
	"VaultStaticSecret": {"secrets.hashicorp.com": _vault},
}

_name := ["metadata", "name"]

_vault := [{"kind": "Secret", "at": ["spec", "destination", "name"]}]

# The {"kind", "name"} of what a row makes, given the producer's name and what is at "at" (true for nothing).
made(row, owner, source) := {{"kind": row.kind, "name": strings.replace_n({"NAME": name, "OWNER": owner}, pattern)} |
	some name in _names(row, owner, source)
	some pattern in object.get(row, "names", ["NAME"])
}

_names(row, _, source) := [object.get(item, row.item, "") | some item in source] if {
	is_array(source)
	row.item
}

# A list without items is one of hosts, of which the first label names the Service.
_names(row, _, source) := [split(host, ".")[0] | some host in source; hosts.service(host, "")] if {
	is_array(source)
	not row.item
}

_names(_, _, source) := [source] if is_string(source)

_names(_, owner, true) := [owner]

# Whether an object of this type might make an operator start pods or Services that the set does not show.
may_run_pods("gateway.networking.k8s.io", "Gateway")

may_run_pods(group, kind) if {
	contains(group, ".")
	not workloads.kinds[kind][group]
	not regex.match(_passive_groups, group)
	not regex.match(_passive_kinds, kind)
}

_passive_groups := concat("", [
	`(^|\.)((admissionregistration|apiextensions|apiregistration|apiserver|authorization|autoscaling|certificates|`,
	`config|coordination|discovery|events|metrics|networking|node|resource|scheduling|storage)\.k8s\.io|`,
	`bitnami\.com|cert-manager\.io|cilium\.io|external-secrets\.io|gatekeeper\.sh|kyverno\.io|`,
	`(networking|security|telemetry)\.istio\.io|projectcalico\.org|toolkit\.fluxcd\.io|traefik\.(io|containo\.us))$`,
])

_passive_kinds := `(Monitor|Rule|Route|Policy|Secret|AnalysisTemplate|^Probe|^ScaledObject|^AppProject|Authentication)$`
