# Commits the fixes to a pull request's branch. It cannot push to a fork, so a fork gets annotations.
# Copy to .github/workflows/. Replace OWNER with the account that hosts git-astedit, and `main` with a commit id.
name: astedit
on: pull_request

permissions:
  contents: write

concurrency:
  group: astedit-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  push:
    runs-on: ubuntu-latest
    steps:
      # A push with the job's own token starts no checks. To have them run, give this step an app's `token`.
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
      # To have the fixes formatted, install the formatter here and set it, for example:
      # - run: pipx install ruff && git config astedit.formatter.python 'ruff format --stdin-filename %f -'
      - uses: OWNER/git-astedit/hooks/action@main
        with:
          mode: ${{ github.event.pull_request.head.repo.full_name == github.repository && 'push' || 'check' }}
          since: ${{ github.event.pull_request.base.sha }}
          args: --new
