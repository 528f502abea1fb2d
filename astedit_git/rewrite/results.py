"""What goes into the rewrite of one file, and what comes out. All of it is plain data."""

from bisect import bisect_left
from enum import Enum, StrEnum
from typing import Any, NamedTuple

from ..rules.reasons import Reason
from ..skips import Skip
from ..text.edits import Edit, Span
from ..text.source import Region, Source


class Status(StrEnum):
    """What became of a match. The value is its name in reports and in stored plans."""

    REWRITTEN = "rewritten"
    #: Rewriting it would break the code, so it is left for a person.
    HELD = "held"
    #: Its rule has no fix.
    FINDING = "finding"
    #: An `ast-grep-ignore` comment covers it.
    SUPPRESSED = "suppressed"
    #: It went with the code that another match replaced.
    SUPERSEDED = "superseded"
    #: Its fix equals its text.
    UNCHANGED = "unchanged"
    #: It is the result of a search, which rewrites nothing.
    FOUND = "found"
    #: It is no match, but a place with a rule's words where the parser could not have found one.
    UNSEARCHED = "unsearched"
    #: It is no match, but a mention of the thing that a rule migrates.
    LEFTOVER = "leftover"

    @property
    def is_left_for_a_person(self) -> bool:
        return self in (Status.HELD, Status.FINDING, Status.UNSEARCHED)

    @property
    def is_reported_in_place(self) -> bool:
        """Whether it stays in the text, and is reported with its place there."""
        return self.is_left_for_a_person or self is Status.LEFTOVER


class Edge(Enum):
    """An end of a match."""

    START = "start"
    END = "end"


class Anchor(NamedTuple):
    """Where a match of a rule starts or ends. Either is enough to know it again in another version of the file."""

    rule: str
    offset: int
    edge: Edge


class MatchKey(NamedTuple):
    """What tells a match from all others in its file."""

    rule: str
    start: int
    end: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def anchors(self) -> tuple[Anchor, Anchor]:
        return Anchor(self.rule, self.start, Edge.START), Anchor(self.rule, self.end, Edge.END)


class Suggestion(NamedTuple):
    """An edit that a reviewer can accept by itself."""

    region: Region
    text: str


class Match(NamedTuple):
    """One match and what became of it, placed in the text as it was before any rewrite."""

    rule: str
    status: Status
    severity: str
    start: int
    end: int
    region: Region
    text: str
    message: str = ""
    #: Why it is held.
    reason: Reason | None = None
    #: The edit that this match is a part of, given with the first of its matches if it works without the others.
    suggestion: Suggestion | None = None
    #: Captures in a search; labels, note, url and metadata where the rule has them.
    extra: dict[str, Any] | None = None
    #: Where a match that is left as it is stands once the file is rewritten.
    moved: Region | None = None
    #: It has comments outside the captures that its fix keeps. Plans do not store this.
    has_loose_comments: bool = False
    #: In a search, its text without comments, if it has both code and comments. Nothing stores this.
    bare_text: str = ""

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def key(self) -> MatchKey:
        return MatchKey(self.rule, self.start, self.end)

    def as_unchanged(self) -> "Match":
        """The same match in a file whose rewrites have cancelled out."""
        if self.status is Status.REWRITTEN:
            return self._replace(status=Status.UNCHANGED)
        return self


class Outcome(NamedTuple):
    """What the rules make of one file."""

    #: Sorted edits to the file's `Source.text`.
    edits: tuple[Edit, ...] = ()
    matches: tuple[Match, ...] = ()
    #: Another pass would change the text again.
    more: bool = False
    #: Why the file was not searched, and any more that is known about that.
    skipped: Skip | None = None
    detail: str = ""
    #: The file was skipped, but it has none of the rules' words.
    ruled_out: bool = False


NOTHING = Outcome()


class PlainMatch(NamedTuple):
    """A match as ast-grep itself would treat it, with no suppression, repair or hold."""

    text: str
    #: What ast-grep may make of the whole source by fixing this match, white space aside. Empty without a fix.
    unrepaired: tuple[str, ...]


class MatchFilter(NamedTuple):
    """Which matches of a file count. Offsets and lines are those of the text before any rewrite."""

    #: Sorted ranges of first and last line, one of which a match must touch.
    lines: tuple[tuple[int, int], ...] | None = None
    #: A match must have one of these.
    anchors: frozenset[Anchor] | None = None
    #: Matches to leave alone.
    declined: frozenset[MatchKey] = frozenset()

    def admits(self, key: MatchKey, source: Source) -> bool:
        if key in self.declined:
            return False
        if self.anchors is not None and self.anchors.isdisjoint(key.anchors):
            return False
        return self._touches_a_line(key, source)

    def _touches_a_line(self, key: MatchKey, source: Source) -> bool:
        if self.lines is None:
            return True
        first = source.line(key.start)
        last = source.line(max(key.start, key.end - 1))
        ending_before = bisect_left(self.lines, first, key=lambda lines: lines[1])
        return ending_before < len(self.lines) and self.lines[ending_before][0] <= last


EVERY_MATCH = MatchFilter()
