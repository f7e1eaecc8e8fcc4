package lib.products

# The keys of the Secret that an ExternalSecret makes. Undefined where some come from the store or from elsewhere.
secret_keys(resource) := keys if {
	resource.kind == "ExternalSecret"
	startswith(resource.apiVersion, "external-secrets.io/")
	object.get(resource.spec, ["target", "creationPolicy"], "Owner") == "Owner"
	template := object.get(resource.spec, ["target", "template"], {})
	count(object.get(template, "templateFrom", [])) == 0
	keys := {key | some key, _ in template.data} | _fetched_keys(resource.spec, template)
	count(keys) > 0
}

# A template with data replaces what is fetched, unless it is told to merge.
_fetched_keys(spec, template) := set() if {
	count(template.data) > 0
	not template.mergePolicy == "Merge"
} else := {item.secretKey | some item in spec.data} if {
	count(object.get(spec, "dataFrom", [])) == 0
}
