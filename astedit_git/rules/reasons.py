"""The reasons for which a match is held back, with the words that tell a user about each.

They stand beside the rules because a rule can accept most of them, through `allow`. docs/reasons.md explains each.
"""

from enum import StrEnum
from typing import NamedTuple


class Reason(StrEnum):
    """Why a match is held. The value is its name in reports, in `allow` and in stored plans."""

    SYNTAX_ERROR = "syntax-error"
    DROPS_CODE = "drops-code"
    DROPS_COMMENT = "drops-comment"
    CODE_IN_COMMENT = "code-in-comment"
    BRACELESS_BODY = "braceless-body"
    CHANGES_STRUCTURE = "changes-structure"
    UNBOUND_VARIABLE = "unbound-variable"
    UNPARSED_CODE = "unparsed-code"
    UNCLEAR_PRECEDENCE = "unclear-precedence"
    IMPORT_CLASH = "import-clash"
    UNCLEAR_NAME = "unclear-name"
    CHANGES_BINDING = "changes-binding"
    CHANGES_CONTROL = "changes-control"
    CHANGES_EVALUATION = "changes-evaluation"
    ENCODING = "encoding"
    CONFLICT = "conflict"
    CYCLE = "cycle"
    ENDLESS_GROWTH = "endless-growth"


class Advice(NamedTuple):
    """What a user is told about a reason."""

    problem: str
    remedy: str
    #: False where there is no result that a user could accept.
    can_be_allowed: bool = True


BY_HAND = "rewrite this one by hand"

ADVICE = {
    Reason.SYNTAX_ERROR: Advice("the result would not parse or compile", "correct the fix, or narrow the rule"),
    Reason.DROPS_CODE: Advice(
        "code that the pattern never mentions would be deleted", "add it to the pattern and the fix"
    ),
    Reason.DROPS_COMMENT: Advice("a comment would be deleted", "move the comment out of the match"),
    Reason.CODE_IN_COMMENT: Advice(
        "code would end up inside a comment", "move the comment, or end its line in the fix"
    ),
    Reason.BRACELESS_BODY: Advice("it would change what a statement without braces controls", BY_HAND),
    Reason.CHANGES_STRUCTURE: Advice("the code around it would be read differently", "narrow the rule"),
    Reason.UNBOUND_VARIABLE: Advice(
        "the fix uses a variable that this match did not bind", "write one rule for each shape"
    ),
    Reason.UNPARSED_CODE: Advice("the match is in code that did not parse", "correct the syntax error first"),
    Reason.UNCLEAR_PRECEDENCE: Advice(
        "the parser groups these operators unreliably", "add parentheses to the code first"
    ),
    Reason.IMPORT_CLASH: Advice("its import cannot be added", "clear what is in the way, or add the import by hand"),
    Reason.UNCLEAR_NAME: Advice(
        "a name may or may not mean what the rule is about", "import it in one way only, and without *"
    ),
    Reason.CHANGES_BINDING: Advice("a name in the fix would mean something else", "rename what hides it"),
    Reason.CHANGES_CONTROL: Advice("a word such as `await` or `this` would change its owner", BY_HAND),
    Reason.CHANGES_EVALUATION: Advice("code with effects would not run as often", "assign it to a variable first"),
    Reason.ENCODING: Advice(
        "the fix has non-ASCII text and the file is not UTF-8", "convert the file to UTF-8", can_be_allowed=False
    ),
    Reason.CONFLICT: Advice(
        "rules want different text for the same code",
        "say which overrides the other, or run one at a time with --only",
        can_be_allowed=False,
    ),
    Reason.CYCLE: Advice(
        "rules undo each other without end", "narrow a rule so that it does not match a fix", can_be_allowed=False
    ),
    Reason.ENDLESS_GROWTH: Advice(
        "the code would grow without bounds",
        "narrow a rule so that it does not match a fix, or copy a capture only once",
        can_be_allowed=False,
    ),
}

#: The names that `allow` takes.
RISKS = tuple(reason.value for reason in Reason if ADVICE[reason].can_be_allowed)
