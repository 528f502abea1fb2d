# Annotates what a pull request brings, and fails if a rewrite is due. It works for forks too.
# Copy to .github/workflows/. Replace OWNER with the account that hosts git-astedit, and `main` with a commit id.
name: astedit
on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
      - uses: OWNER/git-astedit/hooks/action@main
        with:
          mode: check
          since: ${{ github.event.pull_request.base.sha }}
          args: --new
