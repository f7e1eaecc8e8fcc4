package lib.facts_test

import data.lib.facts

test_all_seen[name] if {
	some name, [given, want] in {
		"a host that knows only that all loaded": [{"complete": true}, 1],
		"a host that never has all": [{"complete": false}, 0],
		"a gap elsewhere": [{"complete": false, "unseen": {"db": true}}, 1],
		"a gap here": [{"complete": false, "unseen": {"shop": true}}, 0],
		"a gap anywhere": [{"complete": false, "unseen": {"*": true}}, 0],
	}
	count([1 | facts.all_seen("shop")]) == want with input as given
}

test_unknown_covers_what_lies_below if {
	given := {"unknown": [["spec", "ports", 0]]}
	facts.unknown(["spec", "ports", 0, "port"]) with input as given
	not facts.unknown(["spec", "ports"]) with input as given
}

test_followed if {
	given := {"deployers": {"Kustomization/ops/apps": {"followed": true}}}
	facts.followed({"kind": "Kustomization", "namespace": "ops", "name": "apps"}) with input as given
	not facts.followed({"kind": "HelmRelease", "namespace": "ops", "name": "apps"}) with input as given
}
