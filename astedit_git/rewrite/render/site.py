"""A match whose fix is to be filled in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...languages.base import Language
from ...rules.model import Rule, Template, Variable
from ...text.edits import Span
from ..match.captures import Capture
from ..match.coverage import Occurrence
from ..match.matcher import Matcher
from ..names.spelling import ImportUse


class Computed(NamedTuple):
    """The result of a transform."""

    text: str
    #: The indentation of the line that its source began on.
    indent: str = ""
    is_list: bool = False
    #: The capture that it was made from.
    source: Span | None = None


Value = Capture | Computed


def source_of(value: Value) -> Span | None:
    """The code that a value is, or was made from."""
    span = value.span if isinstance(value, Capture) else value.source
    return None if span is None or span.is_empty else span


@dataclass(frozen=True, slots=True, eq=False)
class Site:
    """A match with its template, and the values to fill that in with.

    It holds spans and no nodes, so that it can follow the text while the matches inside it are rewritten.
    """

    matcher: Matcher
    template: Template
    #: The value of each variable in the template.
    values: Mapping[str, Value]
    span: Span
    #: The span, with whatever `expandStart` and `expandEnd` add.
    reach: Span
    #: A final `;` or `,` of the match that its pattern does not mention.
    tail: str
    is_expression: bool
    is_token: bool
    is_in_string: bool
    #: The grammar has made the code before the match a part of its node, so the tree cannot say how it groups.
    is_misread: bool
    imports: ImportUse
    #: What each variable of its pattern stands on, whether the fix has it or not.
    occurrences: Sequence[Occurrence]
    #: Its rule says what becomes of comments, so none is moved for it.
    is_about_comments: bool

    @property
    def rule(self) -> Rule:
        return self.matcher.rule

    @property
    def language(self) -> Language:
        return self.matcher.language

    @property
    def captures(self) -> list[Capture]:
        return [value for value in self.values.values() if isinstance(value, Capture)]

    def carries(self, span: Span) -> bool:
        """Whether the code at a span lives on in the fix, as a part of a capture."""
        return any(capture.span.covers(span) for capture in self.captures)

    def own_texts(self) -> Iterator[str]:
        """What the rule itself writes here: the words of its fix, and the results of its transforms."""
        yield from (part for part in self.template if isinstance(part, str))
        yield from (value.text for value in self.values.values() if isinstance(value, Computed))

    @property
    def is_deletion(self) -> bool:
        """Whether its fix comes to nothing."""
        for part in self.template:
            value = self.values[part.name] if isinstance(part, Variable) else Computed(part)
            is_nothing = value.span.is_empty if isinstance(value, Capture) else value.text in ("", "\n")
            if not is_nothing:
                return False
        return True
