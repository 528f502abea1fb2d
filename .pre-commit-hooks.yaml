- id: astedit
  name: git astedit
  description: Apply the repository's rewrite rules to the staged files, and stage the fix.
  entry: git-astedit hook
  language: python
  # Batches that ran side by side would compete for the index lock.
  require_serial: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: astedit-check
  name: git astedit (check)
  description: Report what the repository's rewrite rules would change. Writes nothing.
  entry: git-astedit hook --check
  language: python
  require_serial: true
  minimum_pre_commit_version: "3.2.0"

- id: astedit-test
  name: git astedit (test)
  description: Run the tests of the repository's rules, when a YAML file that could hold one changes.
  entry: git-astedit test
  language: python
  files: (^|/)(\.astedit\.ya?ml|\.astedit/.*|sgconfig\.ya?ml|[^/]*(rule|test|util)[^/]*/.*\.ya?ml)$
  pass_filenames: false
  minimum_pre_commit_version: "3.2.0"
