package policy.env_vars_test

import data.lib.podspec_test as fixtures
import data.policy.env_vars

test_template[name] if {
	some name, [spec, want] in {
		"relaxed name": [fixtures.container({"env": [{"name": "1 a:b"}]}), []],
		"no name": [fixtures.container({"env": [{"value": "a"}]}), ["env.0.name"]],
		"bad name": [fixtures.container({"env": [{"name": "a=b"}]}), ["env.0.name"]],
		"no source": [fixtures.container({"env": [{"name": "A", "valueFrom": {}}]}), ["env.0.valueFrom"]],
		"value and source": [
			fixtures.container({"env": [{
				"name": "A",
				"value": "a",
				"valueFrom": {"secretKeyRef": {"name": "a", "key": "a"}},
			}]}),
			["env.0.valueFrom"],
		],
		"bad key": [
			fixtures.container({
				"env": [{"name": "A", "valueFrom": {"secretKeyRef": {"name": "a", "key": "a/b"}}}],
			}),
			["env.0.valueFrom.secretKeyRef.key"],
		],
	}

	got := env_vars.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_references[name] if {
	some name, [spec, want] in {
		"label": [
			fixtures.container({"env": [{"name": "A", "valueFrom": {"fieldRef": {"fieldPath": "metadata.labels['a']"}}}]}),
			[],
		],
		"all labels": [
			fixtures.container({
				"env": [{"name": "A", "valueFrom": {"fieldRef": {"fieldPath": "metadata.labels"}}}],
			}),
			["env.0.valueFrom.fieldRef.fieldPath"],
		],
		"divisor": [
			fixtures.container({"env": [{
				"name": "A",
				"valueFrom": {"resourceFieldRef": {"resource": "limits.cpu", "divisor": "1Mi"}},
			}]}),
			["env.0.valueFrom.resourceFieldRef.divisor"],
		],
		"file in no volume": [
			fixtures.container({"env": [{
				"name": "A",
				"valueFrom": {"fileKeyRef": {"volumeName": "a", "path": "a", "key": "A"}},
			}]}),
			["env.0.valueFrom.fileKeyRef.volumeName"],
		],
		"file": [
			{
				"volumes": [{"name": "a"}],
				"containers": [{
					"name": "app",
					"env": [{
						"name": "A",
						"valueFrom": {"fileKeyRef": {"volumeName": "a", "path": "a", "key": "A"}},
					}],
				}],
			},
			[],
		],
	}

	got := env_vars.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_template_in_1_31[name] if {
	some name, [spec, want] in {
		"strict name": [fixtures.container({"env": [{"name": "a:b"}, {"name": "a.b-c"}]}), ["env.0.name"]],
	}

	got := env_vars.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 31
	fixtures.places(got) == want
}
