"""What a site becomes: new text, with all that the checks need to know about its parts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from ...text.edits import Span
from ...text.offsets import Layer, Replacement
from ..match.captures import Capture, Shape
from .site import Computed, Site, Value


class Whole(Enum):
    """The piece that is no variable."""

    RESULT = auto()


RESULT = Whole.RESULT
#: What parentheses can go around: a variable, by its position among those of the template, or the whole result.
Piece = int | Whole


def outermost_first(pieces: Iterable[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: -1 if piece is RESULT else piece)


class Repairs(NamedTuple):
    """How a change departs from what its template spells."""

    #: Pieces in added parentheses.
    wrapped: frozenset[Piece] = frozenset()
    #: Doubtful pieces for which parentheses did not fit, so that the template is taken at its word.
    tolerated: frozenset[Piece] = frozenset()
    #: Pieces that the language is known to read the same without parentheses, whatever its grammar makes of them.
    proven: frozenset[Piece] = frozenset()
    #: A space parts characters that would be read as one token, as in `- -a`.
    is_spaced: bool = False
    #: A `;` is added at the end.
    is_terminated: bool = False
    #: A `;` is added at the start, so that it does not continue the line before.
    is_guarded: bool = False
    #: It was the bare body of an `if` or a loop, and is now in a block.
    is_braced: bool = False

    def wrapping(self, *pieces: Piece) -> "Repairs":
        return self._replace(wrapped=self.wrapped.union(pieces))

    def unwrapping(self, piece: Piece) -> "Repairs":
        return self._replace(wrapped=self.wrapped - {piece})

    def tolerating(self, piece: Piece) -> "Repairs":
        return self._replace(tolerated=self.tolerated | {piece})

    def proving(self, piece: Piece) -> "Repairs":
        """The repairs without a piece's parentheses, which the language has shown to be needless.

        The grammar misreads the result along with the piece, so from here on no fault counts that names either.
        """
        return self.unwrapping(piece)._replace(proven=self.proven | {piece, RESULT})


NO_REPAIRS = Repairs()


class Slot(NamedTuple):
    """Where a variable's text stands in the text of a change."""

    piece: int
    span: Span
    shape: Shape
    kind: str = ""
    #: The template joins it to a word or to another variable, as in `get$NAME`, so it is no code by itself.
    is_joined: bool = False
    name: str = ""
    #: The code that it is, or was made from, in the old text.
    source: Span | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Change(Replacement):
    """The replacement for a site. A change as its template spells it, without repairs, is a draft."""

    #: Neighbours that are deleted together share one change. Any other has one site.
    sites: tuple[Site, ...]
    #: Where the filled-in template stands in `text`: without any parentheses that were added around it, and with them.
    bare: Span
    enclosed: Span
    slots: tuple[Slot, ...] = ()
    #: Where a `;` or `,` that was kept or added stands in `text`.
    tail: Span | None = None
    repairs: Repairs = NO_REPAIRS
    #: It is one expression for another, and is known to keep every invariant. See `rewrite/routine`.
    is_routine: bool = False

    @property
    def site(self) -> Site:
        return self.sites[0]

    @property
    def tail_text(self) -> str:
        return self.tail.of(self.text) if self.tail else ""

    def does_nothing_to(self, text: str) -> bool:
        """Whether it writes what is there already, and needs no import either."""
        return self.text == self.span.of(text) and not self.site.imports.wanted


def followed(site: Site, layer: Layer[Change], new_text: str) -> Site:
    """A site as it stands once the changes inside it have been made."""

    def follow(value: Value) -> Value:
        if isinstance(value, Capture) and not value.span.is_empty:
            return value._replace(span=_followed_span(value.span, layer, new_text))
        if isinstance(value, Computed) and value.source and not value.source.is_empty:
            return value._replace(source=_followed_span(value.source, layer, new_text))
        return value

    return replace(
        site,
        span=_followed_span(site.span, layer, new_text),
        reach=_followed_span(site.reach, layer, new_text),
        values={name: follow(value) for name, value in site.values.items()},
        occurrences=[one._replace(span=_followed_span(one.span, layer, new_text)) for one in site.occurrences],
    )


def _followed_span(span: Span, layer: Layer[Change], new_text: str) -> Span:
    first = layer.replacing(span.start)
    last = layer.replacing(span.end - 1)
    if first is not None and first == last:
        change = layer.replacements[first]
        if [site.span for site in change.sites] == [span]:
            # Parentheses that the result needed in its old place are left behind. It may not need them in its next.
            return change.bare.shifted(layer.new_starts[first])

    if first is None:
        start = layer.forward(span.start)
    else:
        start = layer.new_starts[first] + layer.replacements[first].enclosed.start
    if last is None:
        end = layer.forward(span.end - 1) + 1
    elif span.end <= layer.replacements[last].sites[-1].span.end:
        end = layer.new_starts[last] + layer.replacements[last].enclosed.end
    else:
        end = layer.new_ends[last]

    # A deletion at an edge leaves white space there.
    while first is not None and start < end and new_text[start].isspace():
        start += 1
    while last is not None and start < end and new_text[end - 1].isspace():
        end -= 1
    return Span(start, max(start, end))
