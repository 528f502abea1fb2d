"""Judges commits by their records."""

from collections.abc import Sequence

from ..git import commits
from ..history.verify import Verdict, verify_commit
from ..planning.context import Context


def verify(context: Context, revisions: Sequence[str]) -> list[Verdict]:
    """A verdict on each commit that the revisions and ranges name, once."""
    # A replacement ref could show other contents than those that are pushed and merged.
    repository = context.repository.with_env(GIT_NO_REPLACE_OBJECTS="1")
    named = []
    for revision in revisions:
        named += commits.select(repository, revision)
    return [verify_commit(context, repository, commits.read(repository, commit)) for commit in dict.fromkeys(named)]
