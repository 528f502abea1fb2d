"""A precedent: the change that one match was found to need, as a stencil for others with its outline."""

from collections.abc import Mapping
from dataclasses import fields
from typing import NamedTuple

from ...rules.model import Template
from ...syntax.tree import Tree
from ...text.edits import Span, texts_between
from ...text.offsets import Copy
from ..match.captures import Capture
from ..match.coverage import Occurrence
from ..match.hits import Hit
from ..meaning.bindings import Watched
from ..names.spelling import ImportUse
from ..render.change import Change, Repairs, Slot
from ..render.site import Site
from .alone import Checked


class Precedent(NamedTuple):
    """A change without its captures. For `(S(1) / 2)` its texts are `(S(`, `) / ` and `)`."""

    template: Template
    #: A text stands before each slot, and one after the last.
    texts: tuple[str, ...]
    #: The piece and the variable of each slot.
    slots: tuple[tuple[int, str], ...]
    repairs: Repairs
    #: How much of the change's text lies before and after its bare result, and before and after its enclosed one.
    bare_margins: tuple[int, int]
    enclosed_margins: tuple[int, int]
    #: The `;` after the match, if the change takes that in.
    tail: str
    is_token: bool
    watched: Watched

    @classmethod
    def of(cls, checked: Checked) -> "Precedent":
        change = checked.change
        size = len(change.text)
        return cls(
            template=change.site.template,
            texts=texts_between(change.text, Span(0, size), (slot.span for slot in change.slots)),
            slots=tuple((slot.piece, slot.name) for slot in change.slots),
            repairs=change.repairs,
            bare_margins=(change.bare.start, size - change.bare.end),
            enclosed_margins=(change.enclosed.start, size - change.enclosed.end),
            tail=change.tail_text,
            is_token=change.site.is_token,
            watched=checked.watched,
        )

    def site_for(self, hit: Hit, captures: Mapping[str, Capture], imports: ImportUse) -> Site:
        """The site that `prepare` would make of a match."""
        variables = hit.rule.variables
        taken = ((name, capture.span) for name, capture in captures.items() if not capture.span.is_empty)
        return Site(
            matcher=hit.matcher,
            template=self.template,
            values={part.name: captures[part.name] for part in self.template if not isinstance(part, str)},
            span=hit.engine_span,
            reach=hit.engine_span,
            tail="",
            is_expression=True,
            is_token=self.is_token,
            is_in_string=False,
            is_misread=False,
            imports=imports,
            occurrences=[Occurrence(name, span, variables[name]) for name, span in taken],
            is_about_comments=False,
        )

    def change_for(self, tree: Tree, site: Site, captures: Mapping[str, Capture]) -> Change:
        """The change that the checks would come to for a site."""
        text = self.texts[0]
        slots = []
        copies = []
        for (piece, name), following in zip(self.slots, self.texts[1:], strict=True):
            capture = captures[name]
            code = capture.span.of(tree.text)
            landing = Span(len(text), len(text) + len(code))
            slots.append(Slot(piece, landing, capture.shape, capture.kind, name=name, source=capture.span))
            copies.append(Copy(landing.start, capture.span.start, len(code)))
            text += code + following
        enclosed = _within(text, self.enclosed_margins)
        return Change(
            start=site.span.start,
            end=site.span.end + len(self.tail),
            text=text,
            copies=tuple(copies),
            sites=(site,),
            bare=_within(text, self.bare_margins),
            enclosed=enclosed,
            slots=tuple(slots),
            tail=Span(enclosed.end, enclosed.end + len(self.tail)) if self.tail else None,
            repairs=self.repairs,
            is_routine=True,
        )

    def reproduces(self, change: Change, tree: Tree, hit: Hit, captures: Mapping[str, Capture]) -> bool:
        """Whether it gives a match the very site and change that the full check gave."""
        checked = change.site
        if not captures.keys() >= checked.values.keys():
            return False
        site = self.site_for(hit, captures, checked.imports)
        is_the_same_site = all(getattr(site, one.name) == getattr(checked, one.name) for one in fields(Site))
        return is_the_same_site and self.change_for(tree, checked, captures) == change


def _within(text: str, margins: tuple[int, int]) -> Span:
    before, after = margins
    return Span(before, len(text) - after)
