# Posts each fix as a review suggestion. A fork's token cannot post, so a fork gets annotations.
# Copy to .github/workflows/. Replace OWNER with the account that hosts git-astedit, and `main` with a commit id.
name: astedit
on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  suggest:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
      - uses: reviewdog/action-setup@v1
      - uses: OWNER/git-astedit/hooks/action@main
        with:
          mode: ${{ github.event.pull_request.head.repo.full_name == github.repository && 'suggest' || 'check' }}
          since: ${{ github.event.pull_request.base.sha }}
          args: --new
