"""What a rewrite of one file gives back. All of it is plain data."""

from typing import Any, NamedTuple

#: For each reason to hold a match: what would happen, and the way forward.
REASONS = {
    "syntax-error": ("the result would not parse", "correct the fix, or narrow the rule"),
    "drops-code": (
        "code that the pattern never mentions would be deleted",
        "add it to the pattern and the fix",
    ),
    "drops-comment": ("a comment would be deleted", "move the comment out of the match"),
    "code-in-comment": ("code would end up inside a comment", "move the comment, or end its line in the fix"),
    "braceless-body": ("it would change what a statement without braces controls", "add the braces first"),
    "changes-structure": ("the code around it would be read differently", "narrow the rule"),
    "unbound-variable": (
        "the fix uses a variable that this match did not bind",
        "write one rule for each shape",
    ),
    "unparsed-code": ("the match is in code that did not parse", "correct the syntax error first"),
    "unclear-precedence": ("the parser groups these operators unreliably", "add parentheses to the code first"),
    "import-clash": ("its import cannot be added", "rename what is in the way"),
    "encoding": ("the fix has non-ASCII text and the file is not UTF-8", "convert the file to UTF-8"),
    "conflict": ("rules want different text for the same code", "run one at a time with --only"),
    "cycle": ("rules undo each other without end", "narrow a rule so that it does not match a fix"),
    "endless-growth": (
        "the code would grow without bounds",
        "narrow a rule so that it does not match a fix, or copy a capture only once",
    ),
}


class TooDeep(Exception):
    """The source is nested past the limit."""


class Overgrown(Exception):
    """The rewrites of these rules would make the text grow past the limit."""

    def __init__(self, rules: set[str]) -> None:
        super().__init__()
        self.rules = rules


class ParserCrashed(Exception):
    """A parser gave no answer."""


class Objection(NamedTuple):
    """Something that a language's compiler would refuse."""

    offset: int
    message: str
    #: Parentheses or a space might mend it. They cannot mend an `await` outside a coroutine.
    is_about_syntax: bool = True


class Hold(NamedTuple):
    reason: str
    detail: str = ""


class Edit(NamedTuple):
    """Replace code points [start, end) of the decoded source."""

    start: int
    end: int
    text: str


class Region(NamedTuple):
    """Lines and columns count from 1, and the end column is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int
    byte_column: int
    end_byte_column: int


class Match(NamedTuple):
    """One match, placed in the text as it was before any rewrite."""

    rule: str
    #: `rewritten`, `held`, `finding`, `suppressed`, `superseded` or `unchanged`; in a search, `found`.
    #: `unsearched` is no match, but a place where one could not have been found.
    status: str
    severity: str
    start: int
    end: int
    region: Region
    text: str
    message: str = ""
    reason: str = ""
    #: The edit that this match is a part of, given with the first of its matches if it works without the others.
    suggestion: tuple[Region, str] | None = None
    #: Captures in a search; labels, note, url and metadata where the rule has them.
    extra: dict[str, Any] | None = None
    #: Where a match that is left as it is stands once the file is rewritten.
    moved: Region | None = None

    def retyped(self) -> "Match":
        """After a trip through JSON, which turns regions into lists."""
        suggestion = self.suggestion and (Region(*self.suggestion[0]), self.suggestion[1])
        moved = self.moved and Region(*self.moved)
        return self._replace(region=Region(*self.region), suggestion=suggestion, moved=moved)


class Outcome(NamedTuple):
    edits: tuple[Edit, ...] = ()
    matches: tuple[Match, ...] = ()
    #: Another pass would change the text again.
    more: bool = False
    #: Why the file was not searched.
    skipped: str = ""
    detail: str = ""
    #: The file was skipped, but it has none of the rules' words.
    ruled_out: bool = False

    @classmethod
    def from_row(cls, row: list[Any]) -> "Outcome":
        edits, matches, *rest = row
        return cls(tuple(Edit(*edit) for edit in edits), tuple(Match(*match).retyped() for match in matches), *rest)


NOTHING = Outcome()


class Selection(NamedTuple):
    """Which matches count. Offsets and lines are those of the text before any rewrite."""

    #: Sorted ranges of first and last line, one of which a match must touch.
    lines: tuple[tuple[int, int], ...] | None = None
    #: Rule and offset: a match must start there, or end there if the offset is negative.
    anchors: frozenset[tuple[str, int]] | None = None
    #: Rule, start and end of matches to leave alone.
    declined: frozenset[tuple[str, int, int]] = frozenset()


EVERYTHING = Selection()
