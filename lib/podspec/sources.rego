package lib.podspec

# The findings for a volume's source, in a pod or a PersistentVolume, given its shape there.
check_source(kind, source, shape) := check(source, shape) | {finding | some finding in _across_fields(kind, source)}

# The shapes that sources have in a pod. Files, projections and claim templates have rules of their own.
volume_sources := {
	"awsElasticBlockStore": {"required": ["volumeID"], "fields": {"partition": {"min": 0, "max": 255}}},
	"azureDisk": {
		"required": ["diskName", "diskURI"],
		"fields": {
			"cachingMode": {"enum": ["None", "ReadOnly", "ReadWrite"], "pointer": true},
			"kind": {"enum": ["Shared", "Dedicated", "Managed"], "pointer": true},
		},
	},
	"azureFile": {"required": ["secretName", "shareName"]},
	"cephfs": {"required": ["monitors"]},
	"cinder": {"required": ["volumeID"], "fields": {"secretRef": {"required": ["name"]}}},
	"configMap": {"required": ["name"]},
	"csi": {
		"required": ["driver"],
		"fields": {
			"driver": {"format": "driver_name"},
			"nodePublishSecretRef": {"required": ["name"], "fields": {"name": {"format": "dns_subdomain"}}},
		},
	},
	"fc": {"exactly_one": ["targetWWNs", "wwids"]},
	"flexVolume": {"required": ["driver"]},
	"flocker": {
		"exactly_one": ["datasetName", "datasetUUID"],
		"fields": {"datasetName": {"avoid": [`/`, `must not contain "/"`]}},
	},
	"gcePersistentDisk": {"required": ["pdName"], "fields": {"partition": {"min": 0, "max": 255}}},
	"gitRepo": {"required": ["repository"], "fields": {"directory": inner_path}},
	"glusterfs": {"required": ["endpoints", "path"]},
	"hostPath": {
		"required": ["path"],
		"fields": {
			"path": no_backsteps,
			"type": {"enum": ["Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket", "CharDevice", "BlockDevice"]},
		},
	},
	"iscsi": {
		"required": ["targetPortal", "iqn"],
		"fields": {
			"initiatorName": {"match": _iscsi_name, "pointer": true},
			"iqn": {"match": _iscsi_name},
			"lun": {"min": 0, "max": 255},
		},
	},
	"nfs": {"required": ["server", "path"], "fields": {"path": {"match": [`^/`, "must be an absolute path"]}}},
	"persistentVolumeClaim": {"required": ["claimName"]},
	"photonPersistentDisk": {"required": ["pdID"]},
	"portworxVolume": {"required": ["volumeID"]},
	"quobyte": {
		"required": ["registry", "volume"],
		"fields": {
			"registry": {"match": [
				`^(\[[^][,]*\]|[^][:,]*):[^][:,]*(,(\[[^][,]*\]|[^][:,]*):[^][:,]*)*$`,
				"must be host:port pairs with commas between them",
			]},
			"tenant": {"max_length": 64},
		},
	},
	"rbd": {"required": ["monitors", "image"]},
	"scaleIO": {"required": ["gateway", "system", "volumeName"]},
	"secret": {"required": ["secretName"]},
	"storageos": {
		"required": ["volumeName"],
		"fields": {
			"secretRef": {"required": ["name"]},
			"volumeName": {"format": "dns_label"},
			"volumeNamespace": {"format": "dns_label"},
		},
	},
	"vsphereVolume": {"required": ["volumePath"]},
}

_iscsi_name := [
	`^((iqn.*)?iqn\.\d{4}-\d{2}\.[-.a-zA-Z0-9]+:[^,;*&$|\s]+|eui.[a-zA-Z0-9]{16}|naa.[a-zA-Z0-9]{32})$`,
	`must be an iqn, eui or naa name, such as "iqn.2001-04.com.example:disk1"`,
]

_logical_unit := {"required": ["lun"], "fields": {"lun": {"min": 0, "max": 255, "pointer": true}}}

_across_fields("azureDisk", source) := {bad_value(source, ["diskURI"], words)} if {
	kind := object.get(source.spec, "kind", "Shared")
	prefix := {"Managed": "/subscriptions/", "Shared": "https://", "Dedicated": "https://"}[kind]
	source.spec.diskURI != ""
	not startswith(source.spec.diskURI, prefix)
	words := sprintf("must start with %q when kind is %s", [prefix, kind])
}

_across_fields("fc", source) := check(source, _logical_unit) if source.spec.targetWWNs[0]

_across_fields("flexVolume", source) := {fault(source, ["options", key], "is under a domain that Kubernetes reserves") |
	some key, _ in source.spec.options
	regex.match(`(?i)^([^/]*\.)?(kubernetes|k8s)\.io(/|$)`, key)
}

_across_fields("iscsi", source) := {fault(source, ["secretRef"], "is required for CHAP authentication") |
	some switch in ["chapAuthDiscovery", "chapAuthSession"]
	source.spec[switch]
	not source.spec.secretRef
}
