name: Crosscheck
description: Checks Kubernetes manifests offline, and annotates the lines that a cluster would refuse.
inputs:
  paths:
    description: Files and folders to check, one on each line.
    default: .
  changed-since:
    description: A git revision. When set, the whole working directory is checked and only files changed since are reported.
    default: ""
  sarif:
    description: A file to write a SARIF report to as well.
    default: ""
  args:
    description: Further flags for `runner test`, separated by white space.
    default: ""
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build the runner
      shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/crosscheck/runner" ./runner
    # Inputs go through the environment, so that none is ever read as shell code.
    - name: Check manifests
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        CHANGED_SINCE: ${{ inputs.changed-since }}
        SARIF: ${{ inputs.sarif }}
        ARGS: ${{ inputs.args }}
      run: |
        read -r -d '' -a flags <<<"--format github $ARGS" || true
        flags+=(--root "${GITHUB_WORKSPACE:-.}")
        if [[ -n "$SARIF" ]]; then
          flags+=(--format sarif --output "$SARIF")
        fi
        paths=()
        if [[ -n "$CHANGED_SINCE" ]]; then
          flags+=(--changed)
          git diff --name-only --relative -z "$CHANGED_SINCE" -- >"$RUNNER_TEMP/crosscheck/changed"
          while IFS= read -r -d '' path; do paths+=("$path"); done <"$RUNNER_TEMP/crosscheck/changed"
        else
          while IFS= read -r path; do [[ -z "$path" ]] || paths+=("$path"); done <<<"$PATHS"
        fi
        "$RUNNER_TEMP/crosscheck/runner" test "${flags[@]}" -- "${paths[@]}"
