# METADATA
# title: CloudNativePG Cluster or its Secret is missing
# description: >-
#   A backup, pooler, database, role, publication or subscription does nothing until its Cluster exists in the same
#   namespace, and a Cluster waits for the Secrets that it names.
# custom:
#   severity: error
#   kinds:
#     - postgresql.cnpg.io/Backup
#     - postgresql.cnpg.io/Cluster
#     - postgresql.cnpg.io/Database
#     - postgresql.cnpg.io/DatabaseRole
#     - postgresql.cnpg.io/Pooler
#     - postgresql.cnpg.io/Publication
#     - postgresql.cnpg.io/ScheduledBackup
#     - postgresql.cnpg.io/Subscription
#   needs: [postgresql.cnpg.io/Cluster, Secret, external-secrets.io/ExternalSecret, bitnami.com/SealedSecret]
#   remedy: Correct the name, add what is missing, or declare it under `external` in the config.
package policy.dangling_database_cluster

import data.lib.references

findings contains finding if some finding in references.findings_of({"belongs to", "reads"})
