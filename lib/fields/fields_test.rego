package lib.fields_test

import data.lib.fields

test_messages[name] if {
	some name, [shape, value, want] in {
		"enum": [{"fields": {"a": {"enum": ["X", "Y"]}}}, {"a": "x"}, {`spec.a "x" must be "X" or "Y"`}],
		"zero is unset": [{"fields": {"a": {"enum": ["X"]}, "b": {"min": 1}}}, {"a": "", "b": 0}, set()],
		"zero behind a pointer": [{"fields": {"a": {"min": 1, "pointer": true}}}, {"a": 0}, {"spec.a 0 must be 1 or more"}],
		"range": [{"fields": {"a": {"min": 1, "max": 9}}}, {"a": 10}, {"spec.a 10 must be between 1 and 9"}],
		"a range ignores strings": [{"fields": {"a": {"min": 1, "max": 9}}}, {"a": "http"}, set()],
		"required": [{"required": ["a", "b", "c"]}, {"a": [], "b": {}}, {"spec.a is required", "spec.c is required"}],
		"required pointer": [{"required": ["a"], "fields": {"a": {"pointer": true}}}, {"a": 0}, set()],
		"none of them": [{"exactly_one": ["a", "b", "c"]}, {}, {"spec needs a, b or c"}],
		"one of them": [{"exactly_one": ["a", "b"], "at_least_one": ["a"]}, {"a": {}, "b": ""}, set()],
		"two of them": [{"at_most_one": ["a", "b"]}, {"a": {}, "b": 1}, {"spec sets a and b, but may set only one of them"}],
		"case": [
			{"cases": {"type": {"A": {"forbidden": ["b"]}}}}, {"type": "A", "b": 1},
			{`spec.b must not be set when type is "A"`},
		],
		"absent case": [{"cases": {"type": {"": {"required": ["b"]}}}}, {}, {"spec.b is required when type is not set"}],
		"repeated item": [{"unique": true}, [1, 2, 1], {"spec[2] 1 is repeated"}],
		"repeated name": [
			{"unique": "name"}, [{"name": "a"}, {}, {}, {"name": "a"}],
			{`spec[3].name "a" is already taken by an earlier entry`},
		],
		"too many": [{"max_items": 1}, [1, 2], {"spec has 2 entries, but may have at most 1"}],
		"format": [
			{"items": {"format": "http_header"}}, ["X-A", ""],
			{`spec[1] "" must be letters, digits and "-"`},
		],
		"keys": [{"keys": "http_header"}, {"a b": 1}, {`spec key "a b" must be letters, digits and "-"`}],
		"deep": [
			{"items": {"items": {"items": {"items": {"items": {"items": {"items": {"items": {"items": {"min": 1}}}}}}}}}},
			[[[[[[[[[0]]]]]]]]], {"spec[0][0][0][0][0][0][0][0][0] 0 must be 1 or more"},
		],
	}

	{finding.msg | some finding in fields.check(value, ["spec"], shape)} == want
}

test_label_paths if {
	got := fields.labels({"app.kubernetes.io/name": "a", "b": "", "c d": "e", "f": "g h"}, ["labels"])
	{finding.path | some finding in got} == {["labels", "c d"], ["labels", "f"]}
}
