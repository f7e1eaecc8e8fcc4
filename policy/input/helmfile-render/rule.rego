# METADATA
# title: helmfile cannot be rendered
# description: >-
#   A template in a helmfile, or in one of its `.gotmpl` values files, fails for one of its environments. It is a
#   warning where the template depends on a program, a variable of the shell or a secret store.
# custom:
#   severity: error
#   native: true
#   remedy: Correct the template, or give the environment the value that it reads.
package policy.helmfile_render
