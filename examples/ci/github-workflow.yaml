# Copy to .github/workflows/storage.yaml in a repository that holds the input in
# storage/ and the output of "lvrender render storage -o rendered" in rendered/.
# "lvrender explain pipelines" describes it.
name: storage

# The run that accepts a change says so in its title, where later runs for the same commit find it.
run-name: ${{ format('storage {0} {1}', github.event.action == 'labeled' && github.event.label.name == 'accept-storage-impact' && 'accepted for' || 'review of', github.event.number) }}

# Never pull_request_target, which would give a fork's files a token that can write.
on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions: {}

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      actions: read
      contents: read
      pull-requests: write
    defaults:
      run:
        shell: bash
        working-directory: cluster
    steps:
    - uses: actions/checkout@v5
      with:
        # Your copy of lvrender, at the commit that your team renders with.
        # A private one needs a token that can read it.
        repository: example/lvrender
        ref: 0123456789abcdef0123456789abcdef01234567
        path: lvrender
        persist-credentials: false
    - uses: actions/checkout@v5
      with:
        # HEAD is the pull request merged into its target, so HEAD^1 is the target.
        fetch-depth: 2
        path: cluster
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version-file: lvrender/go.mod
        cache-dependency-path: lvrender/go.sum

    - name: Install lvrender
      run: |
        make -C ../lvrender install GOBIN="$RUNNER_TEMP/bin"
        echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"

    - name: Lint the input
      run: lvrender lint storage --format github

    - name: Check that the output is current
      run: lvrender render storage -o rendered --check

    # The input is what is reviewed, since it has the config. If the target's output is not what its input
    # renders to, as before an upgrade of lvrender, the cluster gets more than that shows.
    - name: Choose what to compare
      run: |
        git worktree add --quiet --detach "$RUNNER_TEMP/target" HEAD^1
        paths=storage
        (cd "$RUNNER_TEMP/target" && lvrender render storage -o rendered --check > /dev/null 2>&1) || paths="storage rendered"
        echo "COMPARE=$paths" | tee -a "$GITHUB_ENV"

    # The report quotes the pull request's files, so it travels as a file and never
    # through an expression. A fork's token cannot comment: it gets the summary alone.
    - name: Report what the change does
      env:
        GH_TOKEN: ${{ github.token }}
        PULL_REQUEST: ${{ github.event.pull_request.html_url }}
        COMMENT: ${{ github.event.pull_request.head.repo.full_name == github.repository && !github.event.label }}
      run: |
        status=0
        for path in $COMPARE; do
          lvrender diff --base HEAD^1 "$path" --format markdown >> "$RUNNER_TEMP/report.md" || status=$?
          [[ $status -le 1 ]] || exit "$status"
        done
        cat "$RUNNER_TEMP/report.md" >> "$GITHUB_STEP_SUMMARY"
        if [[ $status -eq 1 && $COMMENT == true ]]; then
          gh pr comment "$PULL_REQUEST" --body-file "$RUNNER_TEMP/report.md"
        fi

    - name: Show what becomes of each disk, if the RenderConfig names the hardware
      run: |
        ! grep -qs '^ *hardware:' storage/*.yaml || lvrender plan storage --format markdown >> "$GITHUB_STEP_SUMMARY"

    # Adding the label accepts the commits so far. After a push, remove it and add it again.
    # Do not skip the job for other labels: GitHub counts a skipped job as one that passed.
    - name: Refuse a strand, a wipe or a new warning, unless labelled accept-storage-impact
      env:
        GH_TOKEN: ${{ github.token }}
        LABELLED: ${{ contains(github.event.pull_request.labels.*.name, 'accept-storage-impact') }}
        JUST_LABELLED: ${{ github.event.action == 'labeled' && github.event.label.name == 'accept-storage-impact' }}
        COMMIT: ${{ github.event.pull_request.head.sha }}
        NUMBER: ${{ github.event.number }}
      run: |
        accepted=$JUST_LABELLED
        if [[ $LABELLED == true && $accepted != true ]]; then
          titles=$(gh run list --workflow "$GITHUB_WORKFLOW" --commit "$COMMIT" --limit 1000 --json displayTitle --jq '.[].displayTitle')
          if grep -qxF "storage accepted for $NUMBER" <<< "$titles"; then
            accepted=true
          fi
        fi
        for path in $COMPARE; do
          [[ $accepted == true ]] || lvrender diff --base HEAD^1 "$path" --fail-on strand,wipe,warning
        done
