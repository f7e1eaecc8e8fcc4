package lib.podspec

import data.lib.settings

# The minor version from which a stock server keeps each field. An earlier one drops it unchecked.
_field_since := {
	"appArmorProfile": 30,
	"clusterTrustBundle": 37,
	"fileKeyRef": 35,
	"hostUsers": 33,
	"hostnameOverride": 35,
	"podCertificate": 37,
	"procMount": 33,
	"recursiveReadOnly": 31,
	"resizePolicy": 33,
	"resourceClaims": 34,
	"restartPolicyRules": 35,
	"seLinuxChangePolicy": 33,
	"sleep": 30,
	"supplementalGroupsPolicy": 33,
}

# Likewise for what is no single field.
_feature_since := {
	"host sysctl check": 29,
	"image volumes": 35,
	"image reference check in templates": 36,
	"init container resize check": 36,
	"label keys in pod affinity": 31,
	"label keys merged into spread selectors": 34,
	"MountOption": 37,
	"node affinity value check": 33,
	"pod-level resources": 34,
	"relaxed env names": 32,
	"relaxed search domains": 33,
	"RestartAllContainers": 36,
	"sidecars": 29,
	"user namespace device check": 34,
	"zero sleep": 33,
}

# Whether the targeted version has a field or feature of the tables above.
supports(name) if settings.kubernetes_minor >= _field_since[name]

supports(name) if settings.kubernetes_minor >= _feature_since[name]

# A place without the fields that the targeted version drops.
kept(place) := {"spec": object.remove(place.spec, _dropped), "path": place.path}

_dropped contains field if {
	some field, minor in _field_since
	minor > settings.kubernetes_minor
}
