# METADATA
# title: Objects do not fit a ResourceQuota
# description: >-
#   The objects of the namespace, with all the replicas of its workloads, take more than a ResourceQuota allows. The
#   finding is at the object that passes the limit, though another may be the one to shrink.
# custom:
#   severity: error
#   remedy: Lower the replicas or the amounts, or raise the quota.
#   kinds: [Any]
#   native: true
package policy.quota_exceeded
