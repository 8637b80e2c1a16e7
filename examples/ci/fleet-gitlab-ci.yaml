# Add to .gitlab-ci.yml in a repository that holds the input in clusters/NAME/ and the
# output of "lvrender render --each clusters/*/ -o rendered" in rendered/.
# "lvrender explain pipelines" describes it.
storage:
  image: golang:1.26
  rules:
  - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    # Your copy of lvrender, at the commit that your team renders with.
    LVRENDER_URL: https://git.example.com/platform/lvrender.git
    LVRENDER_COMMIT: 0123456789abcdef0123456789abcdef01234567
  before_script:
  - tool=$(mktemp -d)
  - git clone --quiet "$LVRENDER_URL" "$tool"
  - git -C "$tool" checkout --quiet "$LVRENDER_COMMIT"
  - make -C "$tool" install GOBIN="$tool/bin"
  - export PATH="$tool/bin:$PATH"
  script:
  # A merged-results pipeline runs on the request merged into its target, so the target is the base.
  # Other pipelines run on the branch itself, and there the first variable is empty.
  - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
  - lvrender lint --each clusters/*/
  - lvrender render --each clusters/*/ -o rendered --check
  # The input is what is reviewed, since it has the config. If the target's output is not what its input
  # renders to, as before an upgrade of lvrender, the cluster gets more than that shows.
  - |
    target=$(mktemp -d) compare=clusters
    git worktree add --quiet --detach "$target" "$base"
    (cd "$target" && lvrender render --each clusters/*/ -o rendered --check > /dev/null 2>&1) || compare="clusters rendered"
  - |
    for path in $compare; do
      lvrender diff --each --base "$base" "$path" --format markdown || [[ $? -eq 1 ]]
    done > storage-report.md
  # A plan needs the hardware that the RenderConfigs name. It names a cluster that has none, and then exits with 2.
  - |
    if grep -qs '^ *hardware:' clusters/*/*.yaml; then
      { echo; lvrender plan --each clusters/*/ --summary --format markdown; } >> storage-report.md || [[ $? -eq 2 ]]
      lvrender plan --each clusters/*/ --format html > storage-plan.html || [[ $? -eq 2 ]]
    fi
  # To accept a strand, a wipe or a new warning, add the label and run a new pipeline. It also covers later pushes.
  - |
    for path in $compare; do
      [[ ",$CI_MERGE_REQUEST_LABELS," == *,accept-storage-impact,* ]] ||
        lvrender diff --each --base "$base" "$path" --fail-on strand,wipe,warning
    done
  artifacts:
    when: always
    expose_as: storage report
    paths: [storage-report.md, storage-plan.html]
