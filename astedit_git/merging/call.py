"""What git asks of a merge strategy: `[--OPTION...] BASE... -- HEAD OTHER`."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from ..errors import UsageError

_NO_FORMATTER = "no-formatter"
_STRICT = "strict"


class Role(Enum):
    """One of the three trees of a merge."""

    BASE = "base"
    OURS = "ours"
    THEIRS = "theirs"

    @property
    def opposite(self) -> "Role":
        """The other side."""
        return Role.THEIRS if self is Role.OURS else Role.OURS


SIDES = (Role.OURS, Role.THEIRS)


class Call(NamedTuple):
    """One merge, or one pick of a rebase or a cherry-pick."""

    #: For a pick, the parent of the commit; or the empty tree, if it has none.
    bases: tuple[str, ...]
    #: The word `HEAD` for a merge. For a pick, the id of a commit or a tree.
    head: str
    other: str
    #: The values of `-X` that are for git's own strategy.
    options: tuple[str, ...] = ()
    is_pick: bool = False
    formatter: bool = True
    #: Stop for anything that a person should look at.
    is_strict: bool = False

    @classmethod
    def parse(cls, arguments: Sequence[str]) -> "Call":
        if "--" not in arguments[:-2]:
            hint = "run 'git rebase -s astedit BASE' or 'git merge -s astedit BRANCH'"
            raise UsageError("this is a merge strategy, which git runs", hint)
        dashes = arguments.index("--")
        head, other, *more = arguments[dashes + 1 :]
        if more:
            raise UsageError("the strategy merges only two branches", "merge one at a time")
        options = [word.removeprefix("--") for word in arguments[:dashes] if word.startswith("--")]
        return cls(
            bases=tuple(word for word in arguments[:dashes] if not word.startswith("--")),
            head=head,
            other=other,
            options=tuple(option for option in options if option not in (_NO_FORMATTER, _STRICT)),
            is_pick=head != "HEAD",
            is_strict=_STRICT in options,
            formatter=_NO_FORMATTER not in options,
        )
