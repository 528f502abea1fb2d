"""Judges commits by their records."""

from collections.abc import Sequence

from ..errors import NewerFormatError
from ..git import commits
from ..history.verify import Verdict, verify_commit
from ..planning.context import Context


def verify(context: Context, revisions: Sequence[str], *, recorded: bool, formatter: bool) -> list[Verdict]:
    """A verdict on each commit that the revisions and ranges name, once."""
    # A replacement ref could show other contents than those that are pushed and merged.
    repository = context.repository.with_env(GIT_NO_REPLACE_OBJECTS="1")
    named = []
    for revision in revisions:
        named += commits.select(repository, revision)
    verdicts = []
    for commit in commits.read_all(repository, named):
        try:
            verdicts.append(verify_commit(context, repository, commit, formatter=formatter))
        except NewerFormatError as error:
            if not recorded:
                raise
            verdicts.append(Verdict(commit.id, commit.subject).for_review(f"{error.message}; {error.hint}"))
    return verdicts
