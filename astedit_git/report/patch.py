"""A plan as a patch."""

from ..api import Plan
from ..text import diffs


def render(plan: Plan) -> bytes:
    """What the plan stages, for `git apply --cached`."""
    patches = []
    for file in plan.files:
        if file.index:
            patches.append(diffs.patch(file.path, plan.read(file.index.before), plan.read(file.index.after)))
    return b"".join(patches)


def every_change(plan: Plan) -> str:
    """Every change: what is staged, then what the worktree gets where that is more."""
    with_unstaged_rewrites = plan.counts(unstaged=True)
    staged = []
    unstaged = []
    for file in plan.files:
        if file.readable:
            staged.append(diffs.patch(file.path, plan.read(file.readable.before), plan.read(file.readable.after)))
        if file.worktree and file.path in with_unstaged_rewrites:
            unstaged.append(diffs.patch(file.path, plan.read(file.worktree.before), plan.read(file.worktree.after)))
    if any(unstaged):
        unstaged.insert(0, b"# In the worktree, where these files have code that is not staged:\n")
    return b"".join(staged + unstaged).decode("utf-8", "surrogateescape")
