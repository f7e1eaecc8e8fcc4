package policy.dangling_subpath_test

import data.lib.scene_test as scene
import data.policy.dangling_subpath

test_findings[name] if {
	inventory := scene.inventory({})
	some name, [paths, source, want] in {
		"a key": [["region"], {"name": "settings"}, set()],
		"the whole volume": [[""], {"name": "settings"}, set()],
		"no key": [
			["regoin"], {"name": "settings"},
			{`0.subPath: the volume of ConfigMap "settings" has no file "regoin"; did you mean "region"?`},
		],
		"one more than it has": [
			["region", "extra"], {"name": "settings"},
			{`warning 1.subPath: the volume of ConfigMap "settings" has no file "extra"; it has region`},
		],
		"an item's path": [["etc/zone"], {"name": "settings", "items": [{"key": "region", "path": "etc/zone"}]}, set()],
		"an item's key": [
			["region"], {"name": "settings", "items": [{"key": "region", "path": "zone"}]},
			{`0.subPath: the volume of ConfigMap "settings" has no file "region"; it has zone`},
		],
		"an absent ConfigMap": [["region"], {"name": "other"}, set()],
	}
	mounts := [{"name": "files", "subPath": path} | some path in paths]
	spec := {"containers": [{"volumeMounts": mounts}], "volumes": [{"name": "files", "configMap": source}]}
	request := scene.request("v1", "Pod", {"spec": spec})

	got := dangling_subpath.findings with input as request with data.inventory as inventory
	{replace(line, "spec.containers.0.volumeMounts.", "") | some line in scene.lines(got)} == want
}
