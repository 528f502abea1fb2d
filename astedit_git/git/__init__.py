"""The only place that runs git: repository, index, worktree, lock."""
