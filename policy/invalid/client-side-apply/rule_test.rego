package policy.client_side_apply_test

import data.lib.scene_test as scene
import data.policy.client_side_apply

test_findings[name] if {
	some name, [kibibytes, method, want] in {
		"too large": [
			300, "client-side",
			{"metadata.name: Argo CD applies client-side, and the object's 300 KiB do not fit in the 256 KiB of its annotations"},
		],
		"small enough": [255, "client-side", set()],
		"server-side": [300, "server-side", set()],
	}
	text := concat("", [sprintf("%1024s", [""]) | some _ in numbers.range(1, kibibytes)])
	request := object.union(scene.request("v1", "ConfigMap", {"data": {"a": text}}), {"applier": "argocd", "method": method})

	got := client_side_apply.findings with input as request
	scene.lines(got) == want
}
