name: git astedit
description: Check a repository against its rewrite rules, suggest the fixes, commit and push them, or merge a rewrite into a branch.

inputs:
  mode:
    description: >-
      `check` annotates, `suggest` posts review suggestions through reviewdog, `push` commits and pushes the fixes, and
      `merge` merges the base into the branch with the astedit strategy and pushes.
    default: check
  args:
    description: More options for git astedit, as you would type them, such as `--pack python --new`.
    default: ""
  since:
    description: Cover only the files changed since the merge base with this revision.
    default: ""
  changed-lines:
    description: With `since`, cover only matches on changed lines.
    default: "false"
  branch:
    description: The branch that `push` fixes, or that `merge` merges into.
    default: ${{ github.head_ref || github.ref_name }}
  base:
    description: The branch that `merge` merges.
    default: ${{ github.base_ref }}
  message:
    description: The start of the commit message.
    default: ""
  token:
    description: The token with which reviewdog posts suggestions.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    # A fork's branch is not on this remote, and one of the same name would be fixed in its place.
    - if: (inputs.mode == 'push' || inputs.mode == 'merge') && github.event.pull_request && github.event.pull_request.head.repo.full_name != github.repository
      shell: bash
      run: |
        echo "::error::The bot cannot push to a fork. Use the mode check for pull requests from forks."
        exit 2
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        ASTEDIT_MODE: ${{ inputs.mode }}
        ASTEDIT_ARGS: ${{ inputs.args }}
        ASTEDIT_SINCE: ${{ inputs.since }}
        ASTEDIT_CHANGED_LINES: ${{ inputs.changed-lines }}
        ASTEDIT_BRANCH: ${{ inputs.branch }}
        ASTEDIT_BASE: ${{ inputs.base }}
        # A formatter loads the checkout's set-up, so it runs only where the code is sure to be this repository's.
        ASTEDIT_FORMATTER: >-
          ${{ github.event.pull_request.head.repo.full_name == github.repository
          || contains(fromJSON('["push", "schedule", "workflow_dispatch"]'), github.event_name) }}
        ASTEDIT_MESSAGE: ${{ inputs.message }}
        ASTEDIT_FORMAT: github
        REVIEWDOG_GITHUB_API_TOKEN: ${{ inputs.token }}
      run: |
        venv="$RUNNER_TEMP/git-astedit"
        "$PYTHON" -I -m venv "$venv"
        export PATH="$venv/bin:$venv/Scripts:$PATH"
        python -I -m pip install --quiet "$GITHUB_ACTION_PATH/../.."
        bash "$GITHUB_ACTION_PATH/../astedit-bot.sh"
