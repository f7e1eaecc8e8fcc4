package policy.device_admin_access_test

import data.lib.fixtures_test as fixtures
import data.policy.device_admin_access

test_count_of_findings[name] if {
	spec := {"spec": {"devices": {"requests": [{"name": "gpu", "exactly": {"adminAccess": true}}]}}}
	template := {"apiVersion": "resource.k8s.io/v1", "kind": "ResourceClaimTemplate", "spec": spec}
	some name, [others, want] in {
		"no label": [[["Namespace", {}]], 1],
		"labelled": [[["Namespace", {"metadata": {"labels": {"resource.kubernetes.io/admin-access": "true"}}}]], 0],
		"the Namespace is not seen": [[], 0],
	}
	inventory := fixtures.inventory(others)

	got := device_admin_access.findings with input as {"object": template, "namespace": "shop"} with data.inventory as inventory
	count(got) == want
}
