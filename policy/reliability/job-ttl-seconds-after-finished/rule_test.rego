package policy.job_ttl_seconds_after_finished_test

import data.lib.fixtures_test as fixtures
import data.policy.job_ttl_seconds_after_finished

test_flagged_paths[name] if {
	some name, [judged, want] in {
		"Job without": [["Job", {}], {["spec", "ttlSecondsAfterFinished"]}],
		"Job with": [["Job", {"spec": {"ttlSecondsAfterFinished": 86400}}], set()],
		"deleted at once": [["Job", {"spec": {"ttlSecondsAfterFinished": 0}}], set()],
		"hook that Helm deletes": [
			["Job", {"metadata": {"annotations": {"helm.sh/hook-delete-policy": "hook-succeeded"}}}],
			set(),
		],
		"CronJob without": [["CronJob", {}], set()],
		"CronJob with": [
			["CronJob", {"spec": {"jobTemplate": {"spec": {"ttlSecondsAfterFinished": 60}}}}],
			{["spec", "jobTemplate", "spec", "ttlSecondsAfterFinished"]},
		],
	}
	request := fixtures.request(fixtures.build(judged[0], judged[1]), {})

	got := job_ttl_seconds_after_finished.findings with input as request
	{finding.path | some finding in got} == want
}
