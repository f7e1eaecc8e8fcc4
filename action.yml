name: Crosscheck
description: Checks Kubernetes manifests offline, and annotates the lines that a cluster would refuse.
inputs:
  paths:
    description: Files and folders to check, one on each line.
    default: .
  base:
    description: A git revision. Only what is new since it is reported. On a pull request the default is its base, and `none` reports everything.
    default: ""
  changed-since:
    description: A git revision. When set, the whole working directory is checked and only files changed since are reported.
    default: ""
  sarif:
    description: A file to write a SARIF report to as well.
    default: ""
  args:
    description: Further flags for `runner test`, separated by white space.
    default: ""
  fetch:
    description: When "true", remote charts, bases and schemas are downloaded first, and cached between runs.
    default: "false"
  fetch-args:
    description: Further flags for `runner fetch`, separated by white space.
    default: ""
runs:
  using: composite
  steps:
    # A build takes minutes, so the binary is cached under a digest of its sources.
    - name: Name the build
      id: sources
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find go.mod go.sum embed.go runner policy lib bundles docs/crosscheck.schema.json -type f | LC_ALL=C sort | git hash-object --no-filters --stdin-paths | git hash-object --stdin)
        echo "key=crosscheck-runner-$RUNNER_OS-$RUNNER_ARCH-$digest" >>"$GITHUB_OUTPUT"
    - uses: actions/cache/restore@v4
      id: binary
      with:
        path: ${{ runner.temp }}/crosscheck/runner
        key: ${{ steps.sources.outputs.key }}
    - uses: actions/setup-go@v5
      if: steps.binary.outputs.cache-hit != 'true'
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build the runner
      if: steps.binary.outputs.cache-hit != 'true'
      shell: bash
      run: CGO_ENABLED=0 go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -ldflags=-s -o "$RUNNER_TEMP/crosscheck/runner" ./runner
    # Saved at once, since a job that findings fail saves nothing at its end.
    - uses: actions/cache/save@v4
      if: steps.binary.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/crosscheck/runner
        key: ${{ steps.sources.outputs.key }}
    - uses: actions/cache/restore@v4
      id: restore
      if: inputs.fetch == 'true'
      with:
        path: ${{ runner.temp }}/crosscheck/cache
        key: crosscheck-v1-latest
        restore-keys: crosscheck-v1-
    # Inputs go through the environment, so that none is ever read as shell code.
    - name: Fetch charts, bases and schemas
      id: fetch
      if: inputs.fetch == 'true'
      shell: bash
      env:
        PATHS: ${{ inputs.changed-since == '' && inputs.paths || '.' }}
        ARGS: ${{ inputs.fetch-args }}
        CROSSCHECK_CACHE: ${{ runner.temp }}/crosscheck/cache
      run: |
        echo "CROSSCHECK_CACHE=$CROSSCHECK_CACHE" >>"$GITHUB_ENV"
        read -r -d '' -a flags <<<"$ARGS" || true
        flags+=(--root "${GITHUB_WORKSPACE:-.}")
        paths=()
        while IFS= read -r path; do [[ -z "$path" ]] || paths+=("$path"); done <<<"$PATHS"
        status=0
        "$RUNNER_TEMP/crosscheck/runner" fetch "${flags[@]}" -- "${paths[@]}" || status=$?
        case $status in
          0) ;;
          1) echo "::warning::Something could not be fetched, and so is not checked. The log of this step names it." ;;
          *) exit $status ;;
        esac
        # The key follows the content, so that a cache is saved only when it has changed.
        content=$(find "$CROSSCHECK_CACHE" -path '*/entries/*.json' -exec cat {} + | sort | git hash-object --stdin)
        echo "key=crosscheck-v1-$content" >>"$GITHUB_OUTPUT"
    - uses: actions/cache/save@v4
      if: inputs.fetch == 'true' && steps.fetch.outputs.key != steps.restore.outputs.cache-matched-key
      with:
        path: ${{ runner.temp }}/crosscheck/cache
        key: ${{ steps.fetch.outputs.key }}
    - name: Check manifests
      id: check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        BASE: ${{ inputs.base }}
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
        if [[ -z "$BASE$CHANGED_SINCE" && -n "$GITHUB_BASE_REF" && "$GITHUB_EVENT_NAME" != pull_request_target ]]; then
          # A pull request is checked out as a merge, whose first parent is its base. Its own branch needs the history.
          parents=($(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p' || true))
          if [[ "${#parents[@]}" == 2 && "$(git rev-parse HEAD)" == "$GITHUB_SHA" ]]; then
            BASE="${parents[0]}"
            git cat-file -e "$BASE" 2>/dev/null || git fetch -q --no-tags --depth=1 origin "$BASE" || BASE=none
          else
            BASE="refs/remotes/origin/$GITHUB_BASE_REF"
            git merge-base HEAD "$BASE" &>/dev/null ||
              git fetch -q --no-tags --depth=2147483647 origin "$(git rev-parse HEAD)" "+refs/heads/$GITHUB_BASE_REF:$BASE" || BASE=none
          fi
          [[ "$BASE" != none ]] || echo '::warning::The base of the pull request cannot be fetched, so every finding is reported. Give actions/checkout `fetch-depth: 0`.'
        fi
        runner="$RUNNER_TEMP/crosscheck/runner" summary="$RUNNER_TEMP/crosscheck/summary.md" status=0
        [[ "${BASE:-none}" == none ]] || flags+=(--base "$BASE")
        "$runner" test "${flags[@]}" --format markdown --output "$summary" -- "${paths[@]}" || status=$?
        if [[ -n "$GITHUB_STEP_SUMMARY" && "$status" -lt 2 ]]; then
          cat "$summary" >>"$GITHUB_STEP_SUMMARY"
          if [[ "${BASE:-none}" != none ]]; then
            [[ -z "$CHANGED_SINCE" ]] || paths=(.)
            # The diff takes the flags that say how to render, and no others.
            rendering=()
            for i in "${!flags[@]}"; do
              case "${flags[i]}" in
                --base | --config | --crds | --kubernetes-version | --namespace | -n | --root | --set | --values) rendering+=("${flags[i]}" "${flags[i + 1]}") ;;
                --config=* | --crds=* | --kubernetes-version=* | --namespace=* | --set=* | --values=*) rendering+=("${flags[i]}") ;;
              esac
            done
            "$runner" diff "${rendering[@]}" --format markdown -- "${paths[@]}" >>"$GITHUB_STEP_SUMMARY" || true
          fi
        fi
        exit "$status"
