"""Shapes a site's template for its place, before anything is filled in.

1. A docstring that the fix would displace gets a variable of its own.
2. Empty lists go, with their separators, and the lines are indented as the file's are.
3. Code that goes into markup gets braces.
4. Lists keep their lines, and comments and directives follow the code that they are about.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ...languages.base import Filling
from ...rules.model import Template, Variable
from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ...text.lines import skip_forward
from ..match.captures import EMPTY, Capture, Shape
from .comments import CommentMover, loose_comments
from .directives import DirectiveMover, directives_at_risk
from .lists import OldList, has_list_over_lines, trim_lists
from .pairing import paired_tokens
from .prologue import with_prologue_first
from .site import Site, Value, source_of
from .sketch import Hole, Sketch
from .template import DEFAULT_INDENT, Indentation, Layout, laid_out, texts_of, without_empty


class Shaped(NamedTuple):
    """A template that is ready to be filled in. A text stands before each hole, and one after the last."""

    texts: Sequence[str]
    holes: Sequence[Hole]
    #: The indentation of the line that each hole is on.
    indents: Sequence[str]
    #: The comments of the old text that are now in the texts.
    moved: frozenset[Node] = frozenset()
    #: The directives that would no longer be on the line of their subject.
    stranded: Sequence[Node] = ()
    #: Comments for the lines above the fix, and for the end of its last line.
    above: str = ""
    after: str = ""


def shape(tree: Tree, site: Site, indent: str) -> Shaped:
    """The shaped template of a site that is no deletion. `indent` is that of its first line."""
    template, values = with_prologue_first(tree, site)
    if _keeps_comments(site):
        values = {name: _without_outer_comments(tree, value, template, name) for name, value in values.items()}
    empty = frozenset(name for name, value in values.items() if _is_empty(value))
    template = without_empty(template, empty, tree.grammar)
    if any("\n" in text for text in texts_of(template)):
        layout = laid_out(template, tree.grammar, indentation_at(tree, site, indent))
    else:
        layout = Layout.on_one_line(template, indent)
    holes = [Hole(variable, values[variable.name]) for variable in layout.variables]
    texts = _fitted_to_text(tree, site, layout.texts, holes)
    shaped = Shaped(texts, holes, layout.indents)
    return _with_comments(tree, site, shaped, indent) if _keeps_comments(site) else shaped


def indent_at(tree: Tree, site: Site) -> str:
    return "" if site.is_in_string else tree.lines.indent(site.reach.start)


def indentation_at(tree: Tree, site: Site, indent: str) -> Indentation:
    return Indentation(indent, _indent_unit(tree, site, indent), tree.lines.newline(site.reach.start))


def _indent_unit(tree: Tree, site: Site, indent: str) -> str:
    """One level of indentation at the site, where a file that mixes tabs and spaces goes by the site's own line."""
    if site.is_in_string:
        return ""
    if indent.startswith(" ") and "\t" in (*indent, tree.lines.indent_unit):
        return DEFAULT_INDENT
    if "\t" in indent:
        return "\t"
    return tree.lines.indent_unit


def _keeps_comments(site: Site) -> bool:
    """Whether it falls to this module to find a place for the comments of a match."""
    return not (site.is_in_string or site.is_about_comments or site.reach != site.span or site.language.is_markup)


def _without_outer_comments(tree: Tree, value: Value, template: Template, name: str) -> Value:
    """A `$$$` without the comments that ast-grep adds to it, where they belong to the code before it.

    That is a comment on the line before, as in `if a:  # why`, and a comment in a list that has no item.
    """
    if not isinstance(value, Capture) or not tree.grammar.comment_mark.match(tree.text, *value.span):
        return value
    first = tree.at(value.span.start)
    if not first.is_a.comment or value.shape is Shape.TEXT:
        return value
    before = [str(text) for text, part in pairwise(template) if isinstance(part, Variable) and part.name == name]
    if tree.code_span(*value.span) is None and OldList.around(tree, value.span):
        return EMPTY
    rest = Span(skip_forward(tree.text, first.end, " \t\r\n"), value.span.end)
    ends_a_line = not tree.lines.is_first(first.start) and "\n" in tree.text[first.end : rest.start]
    starts_a_line_or_item = all(re.search(r"[\n,][ \t]*\Z", text) for text in before)
    return value._replace(span=rest) if ends_a_line and starts_a_line_or_item and not rest.is_empty else value


def _is_empty(value: Value) -> bool:
    if isinstance(value, Capture):
        return value.span.is_empty
    return value.is_list and not value.text


def _fitted_to_text(tree: Tree, site: Site, texts: Sequence[str], holes: Sequence[Hole]) -> Sequence[str]:
    """The texts as the language fits them to markup. A hole's capture loses any braces that it no longer needs."""
    spans = [hole.value.span if isinstance(hole.value, Capture) else None for hole in holes]
    fitted = site.language.fitted_to_text(tree.locate(*site.span), Filling(texts, spans))
    for hole, span in zip(holes, fitted.captures, strict=True):
        if span and isinstance(hole.value, Capture) and span != hole.value.span:
            hole.value = hole.value._replace(span=span, kind="")
    return fitted.texts


def _with_comments(tree: Tree, site: Site, shaped: Shaped, indent: str) -> Shaped:
    directives = directives_at_risk(tree, site)
    carried = [span for hole in shaped.holes if (span := source_of(hole.value))]
    if not (directives.comments or loose_comments(tree, site, carried) or has_list_over_lines(tree, site)):
        return shaped
    sketch = Sketch(shaped.texts, shaped.holes, tree.grammar, indentation_at(tree, site, indent))
    to_spread = trim_lists(sketch, tree)
    tokens = paired_tokens(tree, site, sketch)
    mover = CommentMover(tree, site, sketch, tokens)
    mover.move(to_spread)
    stranded = DirectiveMover(tree, site, sketch, tokens, mover).move(directives)
    return Shaped(
        sketch.texts, shaped.holes, sketch.indents(), frozenset(mover.moved), stranded, mover.above, mover.after
    )
