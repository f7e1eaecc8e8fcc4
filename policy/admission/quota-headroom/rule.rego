# METADATA
# title: A ResourceQuota leaves no room to scale or roll out
# description: >-
#   The workload fits its namespace's ResourceQuota as it is written, but not at its autoscaler's maximum, or with the
#   extra pods of a rollout.
# custom:
#   severity: warning
#   remedy: Raise the quota, or lower the autoscaler's maximum or the rollout's `maxSurge`.
#   kinds: [Workload, HorizontalPodAutoscaler, keda.sh/ScaledObject]
#   native: true
package policy.quota_headroom
