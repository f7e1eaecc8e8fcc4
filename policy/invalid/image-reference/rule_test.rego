package policy.image_reference_test

import data.lib.scene_test as scene
import data.policy.image_reference

_digest := concat("", ["@sha256:", concat("", ["0123abcd" | some _ in numbers.range(1, 8)])])

_lines(image, known) := {regex.replace(line, `spec.*no valid reference: `, "") | some line in scene.lines(got)} if {
	request := object.union(scene.request("v1", "Pod", {"spec": {"containers": [{"image": image}]}}), known)

	# regal ignore:with-outside-test-context
	got := image_reference.findings with input as request
}

test_valid[image] if {
	some image in ["auto", "a__b/c--d.e:V1_x", "Registry.example:5000/a/b", "[::1]:5000/a", concat("", ["a:1", _digest]), "ko://a/B", " a "]
	_lines(image, {}) == set()
}

test_invalid[image] if {
	some image, want in {
		"r.example//a:1": "a part of its name is empty",
		"https://r.example/a": "it must not have a scheme",
		"r.example/Shop/a:1": "its name must be in lower case",
		"a:1:2": "it has two tags",
		"a:1.0+build": "it has a character that no reference may have",
		"a@sha256:abc": "its digest has the wrong length or algorithm, or capital letters",
		"a:-1": "it is not of the form [registry/]name[:tag][@digest]",
		"a:": "warning its tag is empty",
		"r.example/PROJECT/a": "warning its name must be in lower case",
	}
	_lines(image, {}) == {want}
}

test_nothing_fills_in_what_a_deployer_applies if _lines("a:", {"claimed": true}) == {"its tag is empty"}
