"""What the changes to one tree have to live up to."""

from typing import NamedTuple

from ..languages.base import Home, Judge
from ..rules.model import Rule
from ..rules.reasons import Reason


class Policy(NamedTuple):
    """The limits and allowances for one tree."""

    #: The risks that the user accepts for every rule.
    allow: frozenset[str]
    #: The most characters that the text may grow to.
    max_size: int
    #: Who is asked whether each set of changes compiles, if anyone.
    judge: Judge | None = None
    #: The file is not UTF-8, so ASCII is all that it has in common with a rule.
    is_ascii_only: bool = False
    #: The tree is that of code inside a file of another language.
    is_embedded: bool = False
    #: It is that of an excerpt, on which only routine changes can be judged.
    is_excerpt: bool = False
    home: Home = Home()
    #: A new `await` or the like must be legal at once. Otherwise a later change may still give it an owner.
    wants_owners_now: bool = False
    #: The words that later steps look for. A name among them may be left without its declaration until then.
    later_words: frozenset[str] = frozenset()

    def allows(self, rule: Rule, reason: Reason) -> bool:
        """Whether a rule's match may be rewritten in spite of a reason to hold it."""
        return reason in self.allow or reason in rule.allow
