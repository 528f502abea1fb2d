from typing import NamedTuple

from ..rules.reasons import Reason


class TooDeep(Exception):
    """The source is nested past the limit."""


class Overgrown(Exception):
    """The rewrites of these rules would make the text grow past the limit."""

    def __init__(self, rules: set[str]) -> None:
        super().__init__()
        self.rules = rules


class Objection(NamedTuple):
    """Something that a language's compiler would refuse."""

    offset: int
    message: str
    #: Parentheses or a space might mend it. They cannot mend an `await` outside a coroutine.
    is_about_syntax: bool = True


class Hold(NamedTuple):
    reason: Reason
    detail: str = ""
