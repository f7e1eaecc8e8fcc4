package lib.products

import data.lib.workloads

# The keys of the Secret of this name that a resource makes. Undefined where they are not all known.
secret_keys(resource, name) := keys if {
	keys := _keys(workloads.group_of(resource.apiVersion), resource.kind, resource, name)
	count(keys) > 0
}

_keys("external-secrets.io", "ExternalSecret", resource, _) := keys if {
	object.get(resource.spec, ["target", "creationPolicy"], "Owner") in {"Orphan", "Owner"}
	template := object.get(resource.spec, ["target", "template"], {})
	count(object.get(template, "templateFrom", [])) == 0
	keys := object.keys(object.get(template, "data", {})) | _fetched_keys(resource.spec, template)
}

_keys("bitnami.com", "SealedSecret", resource, _) := object.keys(resource.spec.encryptedData) | templated if {
	templated := object.keys(object.get(resource.spec, ["template", "data"], {}))
	not resource.spec.template.metadata.annotations["sealedsecrets.bitnami.com/patch"]
}

_keys("postgresql.cnpg.io", "Cluster", resource, name) := {
	"dbname", "fqdn-jdbc-uri", "fqdn-uri", "host", "jdbc-uri",
	"password", "pgpass", "port", "uri", "user", "username",
} if {
	trim_prefix(name, resource.metadata.name) in {"-app", "-superuser"}
}

# Key stores and further formats add keys.
_keys("cert-manager.io", "Certificate", resource, _) := {"ca.crt", "tls.crt", "tls.key"} if {
	object.filter(resource.spec, ["additionalOutputFormats", "keystores"]) == {}
}

# A template with data replaces what is fetched, unless it is told to merge.
_fetched_keys(spec, template) := set() if {
	count(template.data) > 0
	not template.mergePolicy == "Merge"
} else := {item.secretKey | some item in spec.data} if {
	count(object.get(spec, "dataFrom", [])) == 0
}
