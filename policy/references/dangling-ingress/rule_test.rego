package policy.dangling_ingress_test

import data.lib.scene_test as scene
import data.policy.dangling_ingress

test_findings[name] if {
	some name, [fields, more, want] in {
		"by number": [
			{"spec": {"defaultBackend": {"service": {"name": "cart", "port": {"number": 80}}}}},
			{},
			set(),
		],
		"by name": [
			{"spec": {"defaultBackend": {"service": {"name": "cart", "port": {"name": "http"}}}}},
			{},
			set(),
		],
		"unknown port": [
			{"spec": {"defaultBackend": {"service": {"name": "cart", "port": {"name": "web"}}}}},
			{},
			{`spec.defaultBackend.service.port.name: Service "cart" has no port "web"; it has 80 (http)`},
		],
		"the pod's port": [
			{"spec": {"defaultBackend": {"service": {"name": "cart", "port": {"number": 8080}}}}},
			{},
			{`spec.defaultBackend.service.port.number: Service "cart" has no port 8080; that is the targetPort of its port 80`},
		],
		"the pod's port under nginx": [
			{"spec": {"defaultBackend": {"service": {"name": "cart", "port": {"number": 8080}}}, "ingressClassName": "nginx"}},
			{},
			{`warning spec.defaultBackend.service.port.number: Service "cart" has no port 8080; that is the targetPort of its port 80`},
		],
		"absent": [
			{"spec": {"defaultBackend": {"service": {"name": "db", "port": {"number": 80}}}}},
			{},
			{`spec.defaultBackend.service.name: Service "db" is not in namespace "shop"`},
		],
		"an external name needs no port": [
			{"spec": {"defaultBackend": {"service": {"name": "db", "port": {"number": 80}}}}},
			{"v1": {"Service": {"db": {"spec": {"type": "ExternalName"}}}}},
			set(),
		],
		"made by Flagger": [
			{"spec": {"defaultBackend": {"service": {"name": "db-canary", "port": {"number": 80}}}}},
			{"flagger.app/v1beta1": {"Canary": {"x": {"spec": {"targetRef": {"name": "db"}}}}}},
			set(),
		],
	}
	request := scene.request("networking.k8s.io/v1", "Ingress", fields)
	inventory := scene.inventory(more)

	got := dangling_ingress.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
