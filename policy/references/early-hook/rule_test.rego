package policy.early_hook_test

import data.lib.scene_test as scene
import data.policy.early_hook

_early := {"helm.sh/hook": "pre-install, pre-upgrade"}

_path := "spec.containers.0.envFrom.0.configMapRef.name"

_hangs := {sprintf(
	`%s: this pre-install hook needs ConfigMap "settings", which Helm makes only after it, so a first install hangs`,
	[_path],
)}

test_findings[name] if {
	some name, [applier, own, target, siblings, want] in {
		"an ordinary object": ["helm", _early, {}, true, _hangs],
		"a heavier hook": ["helm", _early, object.union(_early, {"helm.sh/hook-weight": "5"}), true, _hangs],
		"a lighter hook": ["helm", _early, object.union(_early, {"helm.sh/hook-weight": "-5"}), true, set()],
		"another release's object": ["helm", _early, {}, false, set()],
		"a later hook": ["helm", {"helm.sh/hook": "post-install"}, {}, true, set()],
		"Flux knows no hooks": ["flux", _early, {}, true, set()],
		"Argo CD": [
			"argocd", _early, {}, true,
			{sprintf(`warning %s: this PreSync hook needs ConfigMap "settings", which Argo CD makes only after it, so a first sync hangs`, [_path])},
		],
		"its own hook overrides Helm's": ["argocd", object.union(_early, {"argocd.argoproj.io/hook": "Sync"}), {}, true, set()],
	}
	pod := {"metadata": {"annotations": own}, "spec": {"containers": [{"name": "a", "envFrom": [{"configMapRef": {"name": "settings"}}]}]}}
	request := object.union(scene.request("v1", "Pod", pod), {"applier": applier, "siblings": {"ConfigMap/shop/settings": siblings}})
	inventory := scene.inventory({"v1": {"ConfigMap": {"settings": {"metadata": {"annotations": target}}}}})

	got := early_hook.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
