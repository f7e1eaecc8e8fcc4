package policy.secret_in_configmap_test

import data.lib.fixtures_test as fixtures
import data.policy.secret_in_configmap

test_flagged_paths[name] if {
	some name, [fields, want] in {
		"password": [{"data": {"DB_PASSWORD": "hunter2"}}, {["data", "DB_PASSWORD"]}],
		"where it is": [{"data": {"DB_PASSWORD_FILE": "/run/secrets/db"}}, set()],
		"private key": [{"data": {"tls": "-----BEGIN EC PRIVATE KEY-----"}}, {["data", "tls"]}],
		"placeholder": [{"data": {"token": "${TOKEN}"}}, set()],
		"switch": [{"data": {"use-token": "true"}}, set()],
	}
	request := fixtures.request(fixtures.build("ConfigMap", fields), {})

	got := secret_in_configmap.findings with input as request
	{finding.path | some finding in got} == want
}
