package policy.cronjob_without_deadline_test

import data.lib.fixtures_test as fixtures
import data.policy.cronjob_without_deadline

test_flagged_paths[name] if {
	some name, [fields, want] in {
		"unset": [{}, {["spec", "startingDeadlineSeconds"]}],
		"set": [{"spec": {"startingDeadlineSeconds": 600}}, set()],
	}
	request := fixtures.request(fixtures.build("CronJob", fields), {})

	got := cronjob_without_deadline.findings with input as request
	{finding.path | some finding in got} == want
}
