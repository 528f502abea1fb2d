"""The one path by which the worktree and the index are written: journal, lock and recovery.

`write` makes the changes, and `journal` settles them, whether they succeeded, failed or were cut short by a crash.
Read those two first; the other modules are their steps.
"""
