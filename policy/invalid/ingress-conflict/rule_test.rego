package policy.ingress_conflict_test

import data.lib.scene_test as scene
import data.policy.ingress_conflict

_ingress(class, entry, annotations) := {
	"metadata": {"annotations": annotations},
	"spec": {"ingressClassName": class, "rules": [{"host": "a.example", "http": {"paths": [entry]}}]},
}

_conflict := `spec.rules.0.http.paths.0.path: Ingress "web" claims a.example/ too, in the same class`

test_findings[name] if {
	some name, [classes, entry, annotations, want] in {
		"the same": [["nginx", "nginx"], {"path": "/"}, {}, {_conflict}],
		"no path": [["nginx", "nginx"], {}, {}, {_conflict}],
		"another path": [["nginx", "nginx"], {"path": "/a"}, {}, set()],
		"only the path itself": [["nginx", "nginx"], {"path": "/", "pathType": "Exact"}, {}, set()],
		"another class": [["nginx", "inner"], {"path": "/"}, {}, set()],
		"a canary": [["nginx", "nginx"], {"path": "/"}, {"nginx.ingress.kubernetes.io/canary": "true"}, set()],
		"a balancer each": [["alb", "alb"], {"path": "/"}, {}, set()],
		"another backend": [["traefik", "traefik"], {"path": "/", "backend": {"service": {"name": "b"}}}, {}, {_conflict}],
		"the same backend": [["traefik", "traefik"], {"path": "/"}, {}, {concat(" ", ["warning", _conflict])}],
	}
	own := _ingress(classes[0], entry, annotations)
	request := scene.request("networking.k8s.io/v1", "Ingress", own)
	inventory := scene.inventory({"networking.k8s.io/v1": {"Ingress": {"it": own, "web": _ingress(classes[1], {"path": "/"}, {})}}})

	got := ingress_conflict.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
