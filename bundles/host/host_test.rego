package lib.host_test

import data.lib.exported
import data.lib.host

_rule := exported.rules["privileged-container"]

_subject(metadata, template) := {"namespace": "shop", "file": "./k8s/cart.yaml", "object": {
	"apiVersion": "apps/v1",
	"kind": "Deployment",
	"metadata": object.union({"name": "cart"}, metadata),
	"spec": {"template": {"metadata": template}},
}}

test_silenced[name] if {
	annotated := {"annotations": {"ignore.crosscheck/privileged-container": "a VPN"}}
	some name, [metadata, template, ignores, want] in {
		"nothing": [{}, {}, [], 0],
		"annotation on the object": [annotated, {}, [], 1],
		"annotation on the template": [{}, annotated, [], 1],
		"category and path": [{}, {}, [{"rules": ["security"], "paths": ["k8s/**"]}], 1],
		"another name": [{}, {}, [{"rules": ["security"], "names": ["db-*"]}], 0],
	}
	count([1 | host.silenced(_rule, _subject(metadata, template))]) == want with exported.ignores as ignores
}

test_message_names_rule_object_and_place if {
	finding := {"msg": "is wrong", "path": ["spec", "ports", 0, "a.b/c"]}
	want := "some-rule: Deployment shop/cart: is wrong (spec.ports[0][a.b/c] in ./k8s/cart.yaml)"
	host.message("some-rule", _subject({}, {}), finding) == want
}
