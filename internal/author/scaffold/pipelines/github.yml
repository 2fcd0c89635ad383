# Reviews each pull request with fleetgen, and publishes the render after each merge.
# To set it up:
#   1. Fill in FLEETGEN_URL and FLEETGEN_SHA256 below.
#   2. If the default branch is protected, give the publish job's checkout a token that may push to it.
name: @NAME@

on:
  pull_request:
  push:
    branches: ["**"] # only the default branch publishes
  workflow_dispatch:

permissions: {}

env:
  FLEETGEN_URL: "" # where you keep fleetgen_VERSION_linux_amd64.tar.gz
  FLEETGEN_SHA256: "" # its checksum, from the release's checksums.txt
  PKL_EXEC: pinned # the Pkl whose version and checksum this fleetgen holds
  FLEETGEN_PKL_SOURCE: apple
  FLEET: @FLEET@

jobs:
  review:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
      pull-requests: write
    concurrency:
      group: @NAME@-review-${{ github.event.pull_request.number }}
      cancel-in-progress: true
    env:
      BASE: refs/remotes/origin/${{ github.base_ref }}
    steps:
      - uses: actions/checkout@v4.2.2
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Install fleetgen
        id: install
        run: |
          @install.sh@
          echo "$tools" >> "$GITHUB_PATH"
      - name: Check
        run: fleetgen check "$FLEET" --base "$BASE"
      - name: Diff
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: |
          report="$RUNNER_TEMP/fleetgen-diff.md" failed=0
          @diff.sh@
          cat "$report" >> "$GITHUB_STEP_SUMMARY"
          exit "$failed"
      - name: Comment
        # Forks and Dependabot get a token that cannot write. Their diff is in the job summary.
        if: >-
          !cancelled() && steps.install.outcome == 'success' &&
          github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]'
        env:
          FLEETGEN_COMMENT_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: fleetgen comment github "$NUMBER" "$RUNNER_TEMP/fleetgen-diff.md" --key @NAME@

  publish:
    if: github.event_name != 'pull_request' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    concurrency:
      group: @NAME@-publish
      cancel-in-progress: false
    steps:
      - uses: actions/checkout@v4.2.2
      - name: Install fleetgen
        run: |
          @install.sh@
          echo "$tools" >> "$GITHUB_PATH"
      - name: Publish
        run: fleetgen publish "$FLEET" --branch "$GITHUB_REF_NAME"
