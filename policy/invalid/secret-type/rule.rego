# METADATA
# title: Secret lacks what its type requires
# description: >-
#   The built-in types of Secret each require certain keys, and a registry credential must be a JSON object.
# custom:
#   severity: error
#   kinds: [Secret]
#   when: [type]
#   remedy: Add the key under `data` or `stringData`, or use the type Opaque.
package policy.secret_type

_given := object.union(object.get(input.object, "data", {}), object.get(input.object, "stringData", {}))

findings contains _lacks(sprintf("the key %q", [key]), [_field(key), key]) if {
	some key in _required[input.object.type]
	not _given[key]
}

findings contains _lacks(`the key "username" or "password"`, [_field("username")]) if {
	input.object.type == "kubernetes.io/basic-auth"
	not _given.username
	not _given.password
}

findings contains _lacks(`a value for "ssh-privatekey"`, [_field("ssh-privatekey"), "ssh-privatekey"]) if {
	input.object.type == "kubernetes.io/ssh-auth"
	_given["ssh-privatekey"] == ""
}

findings contains object.union(finding, {"remedy": "Name the ServiceAccount in the annotation."}) if {
	input.object.type == "kubernetes.io/service-account-token"
	path := ["metadata", "annotations", "kubernetes.io/service-account.name"]
	object.get(input.object, path, "") == ""
	finding := _lacks(sprintf("the annotation %s", [path[2]]), path)
}

findings contains object.union(finding, {"remedy": "Generate it with `kubectl create secret docker-registry`."}) if {
	startswith(input.object.type, "kubernetes.io/docker")
	some key in _required[input.object.type]

	# SOPS decrypts the value before the server sees it.
	not startswith(_given[key], "ENC[")
	text := _text(key)
	not _json_object(text)
	finding := _lacks(sprintf("a JSON object in %q", [key]), [_field(key), key])
}

_text(key) := text if {
	text := input.object.stringData[key]
} else := base64.decode(input.object.data[key])

_json_object(text) if {
	json.is_valid(text)
	regex.match(`^\s*(\{|null)`, text)
}

# Where a key stands, or would best be added.
_field(key) := "stringData" if {
	input.object.stringData[key]
} else := "stringData" if {
	input.object.stringData
	not input.object.data
} else := "data"

_lacks(what, path) := {"msg": sprintf("a Secret of the type %s needs %s", [input.object.type, what]), "path": path}

_required := {
	"kubernetes.io/dockercfg": [".dockercfg"],
	"kubernetes.io/dockerconfigjson": [".dockerconfigjson"],
	"kubernetes.io/ssh-auth": ["ssh-privatekey"],
	"kubernetes.io/tls": ["tls.crt", "tls.key"],
}
