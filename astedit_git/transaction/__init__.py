"""The one path by which the worktree and the index are written: journal, lock and recovery."""
