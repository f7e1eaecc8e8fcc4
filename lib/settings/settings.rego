# METADATA
# description: |
#   What the user's flags and config say. These are the defaults: every host
#   replaces this file with one that it writes from the user's settings.
package lib.settings

# The NN of the targeted Kubernetes 1.NN.
kubernetes_minor := 37

# Rows added to lib.workloads' table.
workload_kinds := {}

# Objects that live outside git, each {"kind", "namespace", "name"}. The last two are globs.
external := []

# False where Secrets are kept from the rules, as in Gatekeeper unless they are synced.
secrets_visible := true

# False in Gatekeeper, where a review builds the index of each namespace that it reads. A hint is then not worth reading them all.
index_kept := true
