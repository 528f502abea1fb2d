# Merges the base into a pull request's branch, following its rewrites, when the label `astedit-merge` is added.
# Copy to .github/workflows/. Replace OWNER with the account that hosts git-astedit, and `main` with a commit id.
name: astedit merge
# `pull_request` does not run while a pull request has conflicts. This event has write access, so forks are kept out.
on:
  pull_request_target:
    types: [labeled]

permissions:
  contents: write

jobs:
  merge:
    if: github.event.label.name == 'astedit-merge' && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
      # If your rewrites are formatted, install the formatter here and set it, for example:
      # - run: pipx install ruff && git config astedit.formatter.python 'ruff format --stdin-filename %f -'
      - uses: OWNER/git-astedit/hooks/action@main
        with:
          mode: merge
