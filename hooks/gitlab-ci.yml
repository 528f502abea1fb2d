# Copy into .gitlab-ci.yml, and set the CI variable ASTEDIT_URL to the git URL of git-astedit.
# To push fixes, set ASTEDIT_MODE to `push` and let job tokens push to the repository; to merge the target, to `merge`.
.astedit:
  image: python:3.12
  before_script:
    - tool=$(mktemp -d)
    - git clone --quiet --depth 1 -- "$ASTEDIT_URL" "$tool"
    - python -I -m venv "$tool/.venv"
    - export PATH="$tool/.venv/bin:$PATH"
    - python -I -m pip install --quiet "$tool"
    # A formatter loads the checkout's set-up, so none runs on a fork's code.
    - if [ "${CI_MERGE_REQUEST_SOURCE_PROJECT_ID:-$CI_PROJECT_ID}" != "$CI_PROJECT_ID" ]; then export ASTEDIT_FORMATTER=false; fi

astedit:
  extends: .astedit
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    ASTEDIT_MODE: check
    ASTEDIT_CHANGED_LINES: "true"
  script:
    # A merged-results pipeline checks out a merge with the target's tip, whose changes are not the request's.
    - export ASTEDIT_SINCE="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    - export ASTEDIT_BASE="$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
    # A fork's branch is not on this remote, so the bot gets no branch to push to.
    - if [ "$CI_MERGE_REQUEST_SOURCE_PROJECT_ID" = "$CI_PROJECT_ID" ]; then export ASTEDIT_BRANCH="$CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"; fi
    - bash "$tool/hooks/astedit-bot.sh"

# Code Quality shows the difference between the reports of a request and of its target, so both cover everything.
astedit-report:
  extends: .astedit
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - export ASTEDIT_MODE=check ASTEDIT_FORMAT=gitlab ASTEDIT_REPORT=gl-code-quality-report.json
    - bash "$tool/hooks/astedit-bot.sh" || [ $? = 1 ]
  artifacts:
    reports:
      codequality: gl-code-quality-report.json
