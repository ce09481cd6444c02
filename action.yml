name: kubevet
description: Find wiring bugs in Kubernetes controllers, and show the rights that a pull request asks for.

inputs:
  working-directory:
    description: The directory to lint, with every module below it.
    default: .
  args:
    description: Flags and packages for the lint, with white space between them.
    default: ""
  base:
    description: The commit or branch whose rights the summary compares with. Empty for no summary.
    default: ${{ github.event.pull_request.base.sha }}
  rbac-args:
    description: Flags and packages for that comparison.
    default: ""
  go-version:
    description: The Go to set up, at least as new as the code. Empty to keep the job's own.
    default: stable

# Inputs reach the scripts through the environment, so that the shell never reads them as code.
runs:
  using: composite
  steps:
    - name: Set up Go
      if: inputs.go-version != ''
      uses: actions/setup-go@v6
      with:
        go-version: ${{ inputs.go-version }}
        cache-dependency-path: "**/go.sum"

    - name: Build kubevet
      id: build
      shell: bash
      env:
        DIRECTORY: ${{ inputs.working-directory }}
      run: |
        # The job's Go settings are meant for its own code.
        GOWORK=off GOFLAGS='' GOOS='' GOARCH='' go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/kubevet/bin/" ./cmd/kubevet
        echo "$RUNNER_TEMP/kubevet/bin" >> "$GITHUB_PATH"
        echo "KUBEVET_CACHE=$RUNNER_TEMP/kubevet/cache" >> "$GITHUB_ENV"
        # One build has no use for the cache of another.
        build=$(cat "$RUNNER_TEMP"/kubevet/bin/* - <<< "$DIRECTORY" | git hash-object --stdin)
        echo "cache-prefix=kubevet-$GITHUB_JOB-$build-" >> "$GITHUB_OUTPUT"

    - name: Restore the cache
      id: restore
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/kubevet/cache
        key: ${{ steps.build.outputs.cache-prefix }}${{ github.sha }}
        restore-keys: ${{ steps.build.outputs.cache-prefix }}

    - name: Lint
      id: lint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGS: ${{ inputs.args }}
      run: |
        read -r -a args <<< "${ARGS//$'\n'/ }"
        kubevet -format github "${args[@]}"

    - name: Summarise the rights that the change asks for
      id: rights
      if: ${{ !cancelled() && steps.build.outcome == 'success' && inputs.base != '' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGS: ${{ inputs.rbac-args }}
        BASE: ${{ inputs.base }}
      run: |
        if ! git rev-parse --verify --quiet --end-of-options "$BASE^{commit}" > /dev/null; then
          depth=()
          if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
            depth=(--depth=1)
          fi
          git fetch --no-tags "${depth[@]}" --end-of-options origin "${BASE#origin/}"
          BASE=$(git rev-parse FETCH_HEAD)
        fi
        read -r -a args <<< "${ARGS//$'\n'/ }"
        kubevet rbac -base "$BASE" -format markdown "${args[@]}" >> "$GITHUB_STEP_SUMMARY"

    # A run with findings fails, and is the one that is run again soonest.
    - name: Save the cache
      if: ${{ !cancelled() && steps.build.outcome == 'success' && steps.restore.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/kubevet/cache
        key: ${{ steps.restore.outputs.cache-primary-key }}
