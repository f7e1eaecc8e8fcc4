package lib.review_test

import data.lib.review

_pod := {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "vpn"}}

test_request[name] if {
	judged := [{"object": _pod, "namespace": "shop", "params": {"key": "team"}, "complete": false}]
	some name, [operation, want] in {"create": ["CREATE", judged], "audit": ["", judged], "delete": ["DELETE", []]}
	given := {
		"review": {"object": _pod, "namespace": "shop", "operation": operation},
		"parameters": {"key": "team", "onlySeverity": "error"},
	}
	[request | request := review.request] == want with input as given
}

test_only_the_constraints_severity_is_reported[severity] if {
	some severity, want in {"error": [], "warning": ["privileged-container: Pod shop/vpn: is wrong"]}
	given := {"review": {"object": _pod, "namespace": "shop"}, "parameters": {"onlySeverity": severity}}
	[found.msg | found := review.violation({"msg": "is wrong"})] == want with input as given
}
