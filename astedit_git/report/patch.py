"""A plan as a patch."""

from ..api import Plan
from ..text import diffs


def patch(plan: Plan) -> bytes:
    """What the plan stages, for `git apply --cached`."""
    return b"".join(diffs.patch(file.path, *map(plan.read, file.index)) for file in plan.files if file.index)


def every_change(plan: Plan) -> str:
    """Every change: what is staged, then what the worktree gets where that is more."""
    unstaged = plan.counts(unstaged=True)
    text = b"".join(diffs.patch(f.path, *map(plan.read, f.readable)) for f in plan.files if f.readable)
    apart = b"".join(
        diffs.patch(f.path, *map(plan.read, f.worktree)) for f in plan.files if f.worktree and f.path in unstaged
    )
    heading = b"# In the worktree, where these files have code that is not staged:\n" if apart else b""
    return (text + heading + apart).decode("utf-8", "surrogateescape")
