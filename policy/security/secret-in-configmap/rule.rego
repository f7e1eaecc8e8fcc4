# METADATA
# title: ConfigMap holds a credential
# description: ConfigMaps are readable by far more accounts than Secrets are, and are seldom encrypted at rest.
# custom:
#   severity: warning
#   sensitive: true
#   enabled: false
#   remedy: Move the value to a Secret, and replace the credential if it was ever committed.
#   kinds: [ConfigMap]
package policy.secret_in_configmap

findings contains {"msg": sprintf("key %q holds %s", [key, _credential(key, value)]), "path": ["data", key]} if {
	some key, value in input.object.data
}

_credential(key, value) := "a private key" if {
	contains(value, "PRIVATE KEY-----")
} else := "what looks like a credential" if {
	regex.match(`(?i)(password|passwd|token|secret|(api|access|secret|private)[_.-]?key)$`, key)

	# One word that is not a switch, a path or a placeholder.
	regex.match(`^[^\s/${<]\S*\s*$`, value)
	not lower(value) in {"true", "false"}
}
