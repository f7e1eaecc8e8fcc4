package policy.env_from_test

import data.lib.podspec_test as fixtures
import data.policy.env_from

test_template[name] if {
	some name, [spec, want] in {
		"valid": [fixtures.container({"envFrom": [{"prefix": "DB_", "secretRef": {"name": "db-"}}]}), []],
		"no source": [fixtures.container({"envFrom": [{"prefix": "DB_"}]}), ["envFrom.0"]],
		"two sources": [
			fixtures.container({"envFrom": [{"configMapRef": {"name": "a"}, "secretRef": {"name": "a"}}]}),
			["envFrom.0.secretRef"],
		],
		"bad name": [
			fixtures.container({"envFrom": [{"secretRef": {"name": "My_Secret"}}]}),
			["envFrom.0.secretRef.name"],
		],
		"bad prefix": [
			fixtures.container({"envFrom": [{"prefix": "A=", "secretRef": {"name": "a"}}]}),
			["envFrom.0.prefix"],
		],
	}

	got := env_from.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
