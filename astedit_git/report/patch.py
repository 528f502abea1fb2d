"""What a plan stages, as a patch for `git apply --cached`."""

from ..plans.plan import Plan
from ..text import diffs


def patch(plan: Plan) -> bytes:
    return b"".join(diffs.patch(file.path, *map(plan.read, file.index)) for file in plan.files if file.index)
