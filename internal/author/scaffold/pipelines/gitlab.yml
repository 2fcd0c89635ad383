# Reviews each merge request with fleetgen, and publishes the render after each merge.
# To set it up:
#   1. Fill in FLEETGEN_URL and FLEETGEN_SHA256 below.
#   2. Add two masked CI/CD variables, each a project access token:
#      FLEETGEN_PUSH_TOKEN     protected; scope write_repository; may push to the default branch
#      FLEETGEN_COMMENT_TOKEN  not protected; role Reporter; scope api
.@NAME@:
  image: buildpack-deps:bookworm-scm
  timeout: 20m
  variables:
    FLEETGEN_URL: "" # where you keep fleetgen_VERSION_linux_amd64.tar.gz
    FLEETGEN_SHA256: "" # its checksum, from the release's checksums.txt
    PKL_EXEC: pinned # the Pkl whose version and checksum this fleetgen holds
    FLEETGEN_PKL_SOURCE: apple
    FLEET: @FLEET@
  before_script:
    - |
      @install.sh@
      export PATH="$tools:$PATH"

@NAME@-review:
  extends: .@NAME@
  stage: test
  interruptible: true
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - |
      # The first is set only where the pipeline runs on the result of the merge.
      BASE="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
      report=fleetgen-diff.md failed=0
      fleetgen check "$FLEET" --base "$BASE" || failed=1
      @diff.sh@
      if [ -n "${FLEETGEN_COMMENT_TOKEN:-}" ]; then
        fleetgen comment gitlab "$CI_MERGE_REQUEST_IID" "$report" --key @NAME@
      else
        echo "There is no FLEETGEN_COMMENT_TOKEN, as in a fork. The diff is in this job's artifact."
      fi
      exit "$failed"
  artifacts:
    when: always
    expose_as: @NAME@ diff
    paths: [fleetgen-diff.md]

@NAME@-publish:
  extends: .@NAME@
  stage: deploy
  interruptible: false
  resource_group: @NAME@-publish
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - |
      : "${FLEETGEN_PUSH_TOKEN:?add it as a protected CI/CD variable}"
      remote="${CI_PROJECT_URL%%://*}://fleetgen:$FLEETGEN_PUSH_TOKEN@${CI_PROJECT_URL#*://}.git"
      fleetgen publish "$FLEET" --remote "$remote" --branch "$CI_COMMIT_BRANCH"
