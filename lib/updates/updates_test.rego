package lib.updates_test

import data.lib.updates

# The input for an update. The runner fills in defaults and finds the changed paths, which a test gives itself.
request(kind, before, after, changed) := {
	"object": object.union(after, {"kind": kind}),
	"oldObject": before,
	"namespace": "default",
	"update": {"before": before, "after": after, "changed": changed},
}

test_refusal[want] if {
	before := {"spec": {"a": 1, "b": "x", "env": "hunter2", "list": [1]}}
	after := {"spec": {"a": 2, "c": true, "env": "hunter3", "list": [1, 2]}}
	some want, keys in {
		"no; this changes spec.a from 1 to 2": ["a"],
		`no; this removes spec.b ("x"), and 1 other field`: ["b", "a"],
		"no; this adds spec.c (true), and 2 other fields": ["c", "a", "b"],
		"no; this changes spec.env": ["env"],
		"no; this changes spec.list": ["list"],
	}
	given := request("Pod", before, after, [["spec", key] | some key in keys])

	got := updates.refusal(updates.changes(["spec"]), "no") with input as given
	got == {"msg": want, "path": ["spec", keys[0]]}
}

test_nothing_changes_without_a_base if updates.changes([]) == [] with input as {"object": {}}
