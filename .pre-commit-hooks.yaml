- id: crosscheck
  name: Crosscheck
  description: Checks changed Kubernetes manifests against all that they are deployed with.
  language: golang
  entry: runner test --base HEAD --changed
  # There is no `files` pattern, since any file can be the input of a generator or a chart.
  # A commit that only deletes files gives the hook none, and may break the others.
  always_run: true
  # Every run loads the whole repository, so splitting the files among several would only repeat that.
  require_serial: true
- id: crosscheck-system
  name: Crosscheck
  description: The same, with the runner that is on PATH.
  language: system
  entry: runner test --base HEAD --changed
  always_run: true
  require_serial: true
