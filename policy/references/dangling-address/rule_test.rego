package policy.dangling_address_test

import data.lib.scene_test as scene
import data.policy.dangling_address

_port := `Service "cart" has no port 81; it has 80 (http)`

test_findings[name] if {
	inventory := scene.inventory({})
	some name, [text, want] in {
		"a full name": ["http://cart.shop.svc.cluster.local:80/a", set()],
		"one pod": ["cart-0.cart.shop.svc", set()],
		"its port": ["cart.shop.svc.cluster.local.:81", {_port}],
		"the port of a URL": ["postgres://user:word@cart:81/db", {_port}],
		"the port of a flag": ["--cart=cart.shop:8080", {`Service "cart" has no port 8080; that is the targetPort of its port 80`}],
		"absent": ["db.shop.svc", {`Service "db" is not in namespace "shop"`}],
		"in another namespace": [
			"cart.store.svc",
			{`Service "cart" is not in namespace "store"; the nearest is Service "cart" in namespace "shop"`},
		],
		"a namespace outside the set": ["db.data.svc:5432", set()],
		"a misspelt host": ["http://crat/a", {`Service "crat" is not in namespace "shop"; did you mean "cart"?`}],
		"an unrelated host": ["http://backend/a", set()],
		"a host outside": ["https://cart.com/a https://carts.example.com", set()],
		"the end of a name": ["$(STAGE)-db.shop.svc", set()],
		"another domain": ["db.shop.svc.clusterset.local", set()],
		"an image": ["cart:16", set()],
		"a comment": ["a: b\n  # db.shop.svc", set()],
	}
	request := scene.request("v1", "ConfigMap", {"data": {"a": text}})

	got := dangling_address.findings with input as request with data.inventory as inventory
	{finding.msg | some finding in got} == want
}
