# METADATA
# title: ConfigMap or Secret has a malformed key, or is too large
# description: Keys become file names, so they use few characters, and the values may take 1 MiB in all.
# custom:
#   severity: error
#   kinds: [ConfigMap, Secret]
#   remedy: Rename the key. A volume's `items` can mount it under any path.
package policy.config_data

import data.lib.fields
import data.lib.names

# The fields that hold plain text and base64. A Secret's plain text replaces base64 under the same key.
_keys := {"ConfigMap": ["data", "binaryData"], "Secret": ["stringData", "data"]}[input.object.kind]

_plain := object.get(input.object, _keys[0], {})

_encoded := object.get(input.object, _keys[1], {})

_maps := object.filter(input.object, ["data", "binaryData", "stringData"])

findings contains {"msg": sprintf("key %s %s", [fields.shown(key), problem]), "path": [field, key]} if {
	some field, entries in _maps
	some key, _ in entries
	problem := names.problem("config_key", key)
}

findings contains {"msg": sprintf("key %q is in both data and binaryData", [key]), "path": ["binaryData", key]} if {
	some key, _ in input.object.binaryData
	_plain[key]
}

findings contains {"msg": msg, "path": [field], "remedy": "Split the data, or put it in an image or a volume."} if {
	# A character takes at most four bytes.
	sum([count(value) | value := _maps[_][_]]) > 262144

	plain := [fields.bytes(value) | some value in _plain]
	decoded := [fields.bytes(base64.decode(value)) | some key, value in _encoded; not _plain[key]]
	size := sum(array.concat(plain, decoded))
	size > 1048576

	field := [key | some key in _keys; input.object[key]][0]
	msg := sprintf("the values take %d bytes, but may take at most 1048576", [size])
}
